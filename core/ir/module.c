// A module: the owner of ops, blocks and values, and of the memory that erased ones leave.
#include "ir/storage.h"

void *weir_module_take(weir_module *module, size_t size) {
  size_t size_class = size / 8;
  void **reused = size_class < WEIR_SIZE_CLASSES ? (void **)module->free_lists[size_class] : NULL;
  if (!reused) {
    void *fresh = weir_arena_take(module->arena, size);
    prefetch_after(fresh);
    return memset(fresh, 0, size);
  }
  weir_unpoison(reused, size);
  module->free_lists[size_class] = *reused;
  return memset((void *)reused, 0, size);
}

void weir_module_give_back(weir_module *module, void *memory, size_t size) {
  size_t size_class = size / 8;
  if (size_class == 0 || size_class >= WEIR_SIZE_CLASSES) return;
  *(void **)memory = module->free_lists[size_class];
  module->free_lists[size_class] = memory;
  weir_poison(memory, size);
}

typedef struct creation {
  weir_context *context;
  weir_location location;
  const weir_module *original;
  weir_module *module;
} creation;

static weir_status create(void *data) {
  creation *c = data;
  weir_arena *arena = weir_arena_create(c->context);
  weir_arena_expect_growth(arena);
  weir_module *module = WEIR_NEW(arena, weir_module, 1);
  *module = (weir_module){.context = c->context, .arena = arena, .top = {.module = module}};
  weir_builder b = weir_builder_at_end(weir_block_create(&module->top, NULL), c->location);
  if (c->original) {
    weir_clone(&b, weir_module_op(c->original), NULL);
  } else {
    weir_op *op = weir_build(&b, &(weir_op_spec){.def = &weir_builtin_module_op});
    weir_block_create(op_regions(op), NULL);
  }
  c->module = module;
  return WEIR_OK;
}

weir_module *weir_module_create(weir_context *ctx, weir_location location) {
  creation c = {.context = ctx, .location = location};
  weir_protect(ctx, create, &c);
  return c.module;
}

weir_module *weir_module_clone(const weir_module *module) {
  creation c = {.context = module->context, .original = module};
  weir_protect(module->context, create, &c);
  return c.module;
}

void weir_module_destroy(weir_module *module) {
  if (module) weir_arena_destroy(module->arena);
}

weir_context *weir_module_context(const weir_module *module) { return module->context; }
weir_op *weir_module_op(const weir_module *module) { return module->top.first->first; }
weir_id_limits weir_module_id_limits(const weir_module *module) { return module->limits; }
uint64_t weir_module_version(const weir_module *module) { return module->version; }

void weir_module_set_op(weir_module *module, weir_op *op) {
  weir_op *previous = weir_module_op(module);
  if (op == previous) return;
  weir_op_move(op, module->top.first, previous);
  weir_op_erase(previous);
}

weir_listener weir_module_set_listener(weir_module *module, weir_listener listener) {
  weir_listener previous = module->listener;
  module->listener = listener;
  return previous;
}

weir_region *weir_detached_region(weir_module *module) {
  weir_region *region = WEIR_NEW(module->arena, weir_region, 1);
  region->module = module;
  return region;
}

weir_value *weir_forward_value(weir_module *module, const weir_type *type) {
  weir_argument *forward = WEIR_NEW(module->arena, weir_argument, 1);
  forward->value = (weir_value){.type = type, .id = module->limits.values++, .kind = WEIR_FORWARD};
  forward->block = module->top.first;
  return &forward->value;
}

weir_op *weir_module_placeholder(weir_module *module) {
  static const weir_op_def def = {.name = "builtin.placeholder"};
  if (module->placeholder) return module->placeholder;
  weir_op_spec spec = {
      .def = &def, .results = WEIR_TYPES(weir_none_type(module->context)), .region_count = 1};
  weir_block *block = weir_block_create(weir_detached_region(module), NULL);
  weir_op *op =
      weir_op_allocate(weir_op_kind_of(module->context, &def), &spec, (weir_location){0}, block);
  weir_op_link(op, block, NULL);
  op->placeholder = true;
  module->placeholder = op;
  return op;
}
