// Types, each translated once.
#include "exporter.h"

enum {
  MAX_INTEGER_WIDTH = 1 << 16,
  MAX_VECTOR_LENGTH = 1 << 16,
  MAX_ADDRESS_SPACE = (1 << 24) - 1
};

static LLVMTypeRef unsupported(const weir_exporter *exporter, const weir_type *type) {
  return weir_export_error(exporter, "has the type %s, which cannot be exported to LLVM IR",
                           weir_type_text(type));
}

static LLVMTypeRef float_type(const weir_exporter *exporter, const weir_type *type) {
  switch (weir_float_type_format(type)) {
  case WEIR_F16: return LLVMHalfTypeInContext(exporter->llvm);
  case WEIR_BF16: return LLVMBFloatTypeInContext(exporter->llvm);
  case WEIR_F32: return LLVMFloatTypeInContext(exporter->llvm);
  case WEIR_F64: return LLVMDoubleTypeInContext(exporter->llvm);
  default: return unsupported(exporter, type);
  }
}

static LLVMTypeRef *type_list(weir_exporter *exporter, weir_types types) {
  LLVMTypeRef *list = WEIR_NEW(exporter->arena, LLVMTypeRef, types.count + 1);
  for (size_t i = 0; i < types.count; i++) {
    list[i] = weir_export_type(exporter, types.at[i]);
    if (!list[i]) return NULL;
  }
  return list;
}

static LLVMTypeRef struct_type(weir_exporter *exporter, const weir_type *type) {
  weir_types members = weir_llvm_struct_members(type);
  LLVMTypeRef *list = type_list(exporter, members);
  if (!list) return NULL;
  return LLVMStructTypeInContext(exporter->llvm, list, (unsigned)members.count,
                                 weir_llvm_struct_is_packed(type));
}

static LLVMTypeRef function_type(weir_exporter *exporter, const weir_type *type) {
  weir_types inputs = weir_function_inputs(type), results = weir_function_results(type);
  if (results.count > 1) return unsupported(exporter, type);
  LLVMTypeRef result = results.count ? weir_export_type(exporter, results.at[0])
                                     : LLVMVoidTypeInContext(exporter->llvm);
  LLVMTypeRef *list = result ? type_list(exporter, inputs) : NULL;
  return list ? LLVMFunctionType(result, list, (unsigned)inputs.count, false) : NULL;
}

static LLVMTypeRef sequence_type(weir_exporter *exporter, const weir_type *type) {
  uint64_t count = weir_llvm_member_count(type);
  bool is_vector = weir_is_vector(type);
  if (is_vector && (count == 0 || count > MAX_VECTOR_LENGTH)) return unsupported(exporter, type);
  LLVMTypeRef element = weir_export_type(exporter, weir_llvm_member_type(type, 0));
  if (!element) return NULL;
  return is_vector ? LLVMVectorType(element, (unsigned)count) : LLVMArrayType2(element, count);
}

static LLVMTypeRef translate(weir_exporter *exporter, const weir_type *type) {
  if (weir_is_integer(type) && weir_bit_width(type) && weir_bit_width(type) <= MAX_INTEGER_WIDTH)
    return LLVMIntTypeInContext(exporter->llvm, weir_bit_width(type));
  if (weir_is_float(type)) return float_type(exporter, type);
  if (weir_llvm_is_ptr(type) && weir_llvm_address_space(type) <= MAX_ADDRESS_SPACE)
    return LLVMPointerTypeInContext(exporter->llvm, weir_llvm_address_space(type));
  if (weir_is_vector(type) || weir_type_is(type, &weir_llvm_array_type_def))
    return sequence_type(exporter, type);
  if (weir_type_is(type, &weir_llvm_struct_type_def)) return struct_type(exporter, type);
  if (weir_type_is(type, &weir_function_type_def)) return function_type(exporter, type);
  return unsupported(exporter, type);
}

LLVMTypeRef weir_export_type(weir_exporter *exporter, const weir_type *type) {
  LLVMTypeRef exported = weir_map_get(&exporter->types, WEIR_KEY(type));
  if (exported) return exported;
  exported = translate(exporter, type);
  weir_map_put(exporter->arena, &exporter->types, WEIR_KEY(type), exported);
  return exported;
}
