// Makes the object that the JIT loads or saves.
#include "unit.h"

typedef struct object_request {
  weir_arena *arena;
  weir_object *object;
} object_request;

static weir_status make_object(weir_unit *unit, void *data) {
  const object_request *request = data;
  if (weir_unit_translate(unit) || weir_unit_generate(unit, LLVMObjectFile)) return WEIR_FAILED;
  size_t size = LLVMGetBufferSize(unit->code);
  const char *bytes = weir_arena_copy(request->arena, LLVMGetBufferStart(unit->code), size, 1);
  *request->object =
      (weir_object){{bytes, size}, weir_arena_format(request->arena, "%s", unit->symbols[0])};
  return WEIR_OK;
}

weir_status weir_make_object(weir_arena *arena, const weir_op *module,
                             const weir_lowered_kernel *kernel, const weir_compile_options *options,
                             weir_object *object) {
  weir_unit unit = {.context = weir_arena_context(arena),
                    .root = module,
                    .options = {.cpu = options->cpu},
                    .only_describes = options->only_describes,
                    .runs_here = true,
                    .kernels = {kernel, 1}};
  return weir_with_unit(&unit, make_object, &(object_request){arena, object});
}
