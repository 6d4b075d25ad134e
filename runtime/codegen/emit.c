// What is made of a module: LLVM IR, assembly, an object, or the object's C header.
#include "unit.h"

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
  if (unit.options.triple) weir_register_back_ends();
  return weir_with_unit(&unit, emit, &sink);
}
