// Constants. Floats go by their bits, so that a NaN keeps its payload.
#include "exporter.h"

/// Bounds what one short attribute that repeats a value may expand to.
enum { MAX_REPEATED_MEMBERS = 1 << 24 };

LLVMValueRef weir_export_i32(const weir_exporter *exporter, int64_t value) {
  return LLVMConstInt(LLVMInt32TypeInContext(exporter->llvm), (uint32_t)value, false);
}

static LLVMValueRef mismatch(const weir_exporter *exporter, const weir_type *type) {
  return weir_export_error(exporter, "has a value that does not fit %s", weir_type_text(type));
}

static LLVMValueRef number(weir_exporter *exporter, const weir_attr *value, size_t index,
                           const weir_type *type) {
  const weir_type *source = weir_element_type(weir_attr_type(value));
  LLVMTypeRef exported = weir_export_type(exporter, type);
  unsigned width = weir_bit_width(type);
  if (!width) return mismatch(exporter, type);
  if (weir_is_float(type) && weir_is_float(source) && source != type)
    return LLVMConstReal(exported, weir_attr_float_at(value, index));
  uint64_t bits = weir_zero_extend((uint64_t)weir_attr_int_at(value, index), width);
  bool extends_sign = width > 64 && weir_integer_signedness(source) != WEIR_UNSIGNED;
  LLVMValueRef integer =
      LLVMConstInt(LLVMIntTypeInContext(exporter->llvm, width), bits, extends_sign);
  return weir_is_float(type) ? LLVMConstBitCast(integer, exported) : integer;
}

static LLVMValueRef compose(weir_exporter *exporter, const weir_type *type, LLVMValueRef *members) {
  uint64_t count = weir_llvm_member_count(type);
  LLVMTypeRef exported = weir_export_type(exporter, type);
  if (weir_is_vector(type)) return LLVMConstVector(members, (unsigned)count);
  if (weir_type_is(type, &weir_llvm_array_type_def))
    return LLVMConstArray2(LLVMGetElementType(exported), members, count);
  return LLVMConstNamedStruct(exported, members, (unsigned)count);
}

static bool is_composite(const weir_type *type) {
  return weir_is_vector(type) || weir_llvm_is_aggregate(type);
}

/// Fills `type` with the elements of a number or a dense attribute, from `*next` on.
static LLVMValueRef elements(weir_exporter *exporter, const weir_attr *value, const weir_type *type,
                             size_t *next) {
  bool is_splat = weir_attr_is_splat(value);
  if (is_splat && weir_attr_int_at(value, 0) == 0)
    return LLVMConstNull(weir_export_type(exporter, type));
  size_t available = is_splat ? MAX_REPEATED_MEMBERS : weir_element_count(weir_attr_type(value));
  uint64_t count = is_composite(type) ? weir_llvm_member_count(type) : 1;
  if (count > available - *next)
    return is_splat ? weir_export_error(exporter, "repeats a value more than the limit of %d times",
                                        MAX_REPEATED_MEMBERS)
                    : mismatch(exporter, type);
  if (!is_composite(type)) {
    size_t index = (*next)++;
    return number(exporter, value, is_splat ? 0 : index, type);
  }
  LLVMValueRef *members = WEIR_NEW(exporter->arena, LLVMValueRef, count + 1);
  for (size_t i = 0; i < count; i++) {
    members[i] = elements(exporter, value, weir_llvm_member_type(type, i), next);
    if (!members[i]) return NULL;
  }
  return compose(exporter, type, members);
}

static LLVMValueRef nested(weir_exporter *exporter, weir_attrs values, const weir_type *type) {
  if (!is_composite(type) || values.count != weir_llvm_member_count(type))
    return mismatch(exporter, type);
  LLVMValueRef *members = WEIR_NEW(exporter->arena, LLVMValueRef, values.count + 1);
  for (size_t i = 0; i < values.count; i++) {
    members[i] = weir_export_constant(exporter, values.at[i], weir_llvm_member_type(type, i));
    if (!members[i]) return NULL;
  }
  return compose(exporter, type, members);
}

LLVMValueRef weir_export_constant(weir_exporter *exporter, const weir_attr *value,
                                  const weir_type *type) {
  LLVMTypeRef exported = weir_export_type(exporter, type);
  if (!exported) return NULL;
  if (weir_attr_is(value, &weir_array_attr_def))
    return nested(exporter, weir_attr_elements(value), type);
  if (weir_attr_is(value, &weir_string_attr_def)) {
    weir_string text = weir_attr_string(value);
    LLVMValueRef bytes = LLVMConstStringInContext2(exporter->llvm, text.at, text.count, true);
    return LLVMTypeOf(bytes) == exported ? bytes : mismatch(exporter, type);
  }
  size_t next = 0;
  bool has_numbers = weir_attr_is(value, &weir_integer_attr_def) ||
                     weir_attr_is(value, &weir_float_attr_def) ||
                     weir_attr_is(value, &weir_dense_attr_def);
  return has_numbers ? elements(exporter, value, type, &next) : mismatch(exporter, type);
}
