// What is made of a module: LLVM IR, assembly, an object, or the object's C header.
#include "unit.h"

#include <llvm-c/ErrorHandling.h>
#include <stdio.h>
#include <stdlib.h>

static weir_status write_bytes(const weir_unit *unit, const weir_sink *sink, weir_string bytes) {
  if (sink->write(sink->data, bytes)) return WEIR_OK;
  return weir_error(unit->context, (weir_location){0}, "cannot write the output");
}

static weir_status emit_header(weir_unit *unit, const weir_sink *sink) {
  if (!unit->kernels.count)
    return weir_op_error(unit->root, "holds no kernel to declare; lower it with --spirv-to-cpu");
  weir_name_kernels(unit);
  return write_bytes(unit, sink, weir_c_header(unit));
}

static weir_status emit(weir_unit *unit, void *sink) {
  weir_emit_format format = unit->options.format;
  if (weir_find_kernels(unit->arena, unit->root, &unit->kernels)) return WEIR_FAILED;
  if (format == WEIR_EMIT_C_HEADER) return emit_header(unit, sink);
  if (weir_unit_translate(unit)) return WEIR_FAILED;
  if (format == WEIR_EMIT_LLVM)
    return write_bytes(unit, sink,
                       weir_str(weir_unit_take_text(unit, LLVMPrintModuleToString(unit->module))));
  if (weir_unit_generate(unit, format == WEIR_EMIT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile))
    return WEIR_FAILED;
  return write_bytes(unit, sink,
                     (weir_string){LLVMGetBufferStart(unit->code), LLVMGetBufferSize(unit->code)});
}

weir_status weir_emit(const weir_op *module, const weir_emit_options *options, weir_sink sink) {
  weir_unit unit = {.context = weir_op_context(module),
                    .root = module,
                    .options = options ? *options : (weir_emit_options){0}};
  return weir_with_unit(&unit, emit, &sink);
}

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

static void exit_with_reason(const char *reason) {
  fprintf(stderr, "error: LLVM cannot go on: %s\n", reason);
  _Exit(1);
}

void weir_exit_when_llvm_fails(void) {
  LLVMResetFatalErrorHandler();
  LLVMInstallFatalErrorHandler(exit_with_reason);
}
