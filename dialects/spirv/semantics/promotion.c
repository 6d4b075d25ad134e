// A spirv.Variable as a memory slot. Accesses to parts of it become accesses to the whole, with an
// extraction or an insertion.
#include "semantics.h"

// A larger value would cost more in copies and block arguments than its memory does.
enum { MAX_PROMOTED_BYTES = 1024 };
// Inlining declares a variable again for each parameter that it is passed to. Describing every
// store to each of those would take quadratic space.
enum { MAX_DESCRIPTIONS = 4 };

// The way from a variable to a part: constant indices, and then perhaps a vector's component.
typedef struct path {
  int64_t indices[WEIR_MAX_NESTING];
  size_t count;
  weir_value *component;
} path;

static const weir_type *content_type(const weir_value *pointer) {
  return weir_spirv_pointee(weir_value_type(pointer));
}

// Adds the chain's indices, or returns false if they do not name a part of a value.
static bool follow(path *to, const weir_op *chain) {
  weir_values operands = weir_op_operands(chain);
  const weir_type *type = content_type(operands.at[0]);
  if (operands.count == 1) return false;
  for (size_t i = 1; i < operands.count; i++) {
    int64_t index;
    if (!weir_spirv_splat_of(operands.at[i], &index)) {
      to->component = operands.at[i];
      return weir_is_vector(type);
    }
    if ((uint64_t)index >= weir_spirv_element_count(type) || to->count == WEIR_MAX_NESTING)
      return false;
    to->indices[to->count++] = index;
    type = weir_spirv_element_type(type, (size_t)index);
  }
  return true;
}

static bool is_plain_access(const weir_use *use) {
  return weir_spirv_is_address_use(use) && !weir_spirv_is_volatile(weir_use_op(use));
}

static bool has_only_plain_accesses(const weir_value *pointer, path *way) {
  size_t count = way->count;
  weir_for_each_use (use, pointer) {
    const weir_op *user = weir_use_op(use);
    if (weir_block_region(weir_op_block(user)) != weir_block_region(weir_value_block(pointer)))
      return false;
    if (is_plain_access(use) || weir_spirv_debug_instruction(user) == WEIR_DEBUG_DECLARE) continue;
    // Handles and logical pointers cannot be inserted or extracted. Splitting gets at them.
    if (!weir_spirv_may_be_phi(user, content_type(pointer))) return false;
    way->count = count;
    if (!weir_spirv_is_access_chain(user) || !follow(way, user) ||
        !has_only_plain_accesses(weir_op_result(user, 0), way))
      return false;
  }
  return true;
}

static weir_status widen_load(weir_op *load, weir_value *variable, const path *way) {
  weir_builder b = weir_builder_before(load);
  weir_value *value = weir_spirv_load(&b, variable);
  value = weir_spirv_build_extract(&b, value, (weir_ints){way->indices, way->count});
  if (way->component) value = weir_spirv_vector_extract_dynamic(&b, value, way->component);
  if (b.status == WEIR_OK) weir_op_set_extra_attrs(weir_value_op(value), weir_op_extra_attrs(load));
  return weir_replace(&b, load, value);
}

static weir_status widen_store(weir_op *store, weir_value *variable, const path *way) {
  weir_builder b = weir_builder_before(store);
  weir_ints indices = {way->indices, way->count};
  weir_value *whole = weir_spirv_load(&b, variable);
  weir_value *part = weir_op_operand(store, 1);
  if (way->component) {
    weir_value *vector = weir_spirv_build_extract(&b, whole, indices);
    part = weir_spirv_vector_insert_dynamic(&b, vector, part, way->component);
  }
  whole = weir_spirv_build_insert(&b, part, whole, indices);
  weir_spirv_store(&b, variable, whole);
  return weir_erase(&b, store);
}

static weir_status widen_accesses(weir_op *chain, weir_value *variable, path *way) {
  size_t outer_count = way->count;
  follow(way, chain);
  weir_status status = WEIR_OK;
  for (weir_use *use;
       status == WEIR_OK && (use = weir_value_first_use(weir_op_result(chain, 0)));) {
    weir_op *user = weir_use_op(use);
    if (weir_op_is(user, &weir_spirv_load_op)) status = widen_load(user, variable, way);
    else if (weir_op_is(user, &weir_spirv_store_op)) status = widen_store(user, variable, way);
    else if (weir_op_is(user, &weir_spirv_copy_memory_op)) status = weir_spirv_expand_copy(user);
    else if (weir_spirv_is_access_chain(user)) status = widen_accesses(user, variable, way);
    else status = weir_op_erase(user);
  }
  way->count = outer_count;
  way->component = NULL;
  return status == WEIR_OK ? weir_op_erase(chain) : status;
}

// A debugger can no longer look at the variable's memory, so each store tells it the value.
static void describe_stores(const weir_op *declaration, const weir_value *variable) {
  weir_for_each_use (use, variable) {
    if (!weir_op_is(weir_use_op(use), &weir_spirv_store_op)) continue;
    weir_builder b = weir_builder_after(weir_use_op(use));
    weir_spirv_describe_value(&b, declaration, weir_op_operand(weir_use_op(use), 1));
  }
}

// The value that replaces a load would lack the decoration.
static weir_status keep_non_uniform(weir_op *load) {
  if (!weir_spirv_op_decoration(load, WEIR_SPIRV_DECORATION_NON_UNIFORM)) return WEIR_OK;
  weir_builder b = weir_builder_before(load);
  weir_value *value = weir_spirv_load(&b, weir_op_operand(load, 0));
  value = weir_spirv_copy_object(&b, value);
  if (b.status == WEIR_OK) weir_op_set_extra_attrs(weir_value_op(value), weir_op_extra_attrs(load));
  return weir_replace(&b, load, value);
}

static weir_status leave_whole_accesses(weir_arena *arena, weir_value *variable, path *way) {
  weir_op_vector users = {0}, declarations = {0};
  weir_map seen = {0};
  weir_for_each_use (use, variable) {
    void **slot = weir_map_slot(arena, &seen, WEIR_KEY(weir_use_op(use)));
    bool is_declaration = weir_op_is(weir_use_op(use), &weir_spirv_ext_inst_op);
    // A copy is met again through any access chain that is its other operand.
    if (!*slot) weir_push(arena, is_declaration ? &declarations : &users, weir_use_op(use));
    *slot = use;
  }
  weir_status status = WEIR_OK;
  size_t chain_count = 0;
  for (size_t i = 0; i < users.count && status == WEIR_OK; i++) {
    weir_op *user = users.at[i];
    if (weir_spirv_is_access_chain(user)) users.at[chain_count++] = user;
    else if (weir_op_is(user, &weir_spirv_load_op)) status = keep_non_uniform(user);
    else if (weir_op_is(user, &weir_spirv_copy_memory_op)) status = weir_spirv_expand_copy(user);
  }
  for (size_t i = 0; i < chain_count && status == WEIR_OK; i++)
    status = widen_accesses(users.at[i], variable, way);
  for (size_t i = 0; i < declarations.count && status == WEIR_OK; i++) {
    if (i < MAX_DESCRIPTIONS) describe_stores(declarations.at[i], variable);
    status = weir_op_erase(declarations.at[i]);
  }
  return status;
}

static bool needs_rewriting(const weir_value *variable) {
  weir_for_each_use (use, variable) {
    const weir_op *user = weir_use_op(use);
    if (weir_op_is(user, &weir_spirv_store_op)) continue;
    if (!weir_op_is(user, &weir_spirv_load_op) || weir_op_extra_attrs(user)) return true;
  }
  return false;
}

bool weir_spirv_fits_in_value(const weir_type *type) {
  if (weir_bit_width(weir_element_type(type))) return true;
  weir_spirv_layout layout = weir_spirv_layout_of((weir_spirv_view){.type = type});
  return !layout.is_known || layout.size <= MAX_PROMOTED_BYTES;
}

static const weir_type *prepare(weir_builder *b, weir_op *slot) {
  weir_value *variable = weir_op_result(slot, 0);
  const weir_type *type = content_type(variable);
  if (!weir_spirv_fits_in_value(type)) return NULL;
  if (weir_spirv_op_decoration(slot, WEIR_SPIRV_DECORATION_VOLATILE)) return NULL;
  path way;
  way.count = 0;
  if (!has_only_plain_accesses(variable, &way)) return NULL;

  weir_spirv_store_initializer(b, slot);
  if (!needs_rewriting(variable)) return type;
  weir_arena *arena = weir_arena_create(b->context);
  way.count = 0;
  way.component = NULL;
  if (leave_whole_accesses(arena, variable, &way) != WEIR_OK) b->status = WEIR_FAILED;
  weir_arena_destroy(arena);
  return type;
}

static weir_value *stored_value(const weir_op *user) {
  return weir_op_is(user, &weir_spirv_store_op) ? weir_op_operand(user, 1) : NULL;
}

static bool may_merge(const weir_op *slot) {
  return weir_spirv_may_be_phi(slot, content_type(weir_op_result(slot, 0)));
}

const weir_memory_slot weir_spirv_variable_slot = {.prepare = prepare,
                                                   .stored_value = stored_value,
                                                   .build_unwritten = weir_spirv_build_undef,
                                                   .may_merge = may_merge};
