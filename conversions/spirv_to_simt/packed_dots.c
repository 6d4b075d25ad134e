// Dot products of four bytes stay one op, since on SIMD lanes they are best not taken apart.
#include "lowering.h"

enum { LHS_IS_SIGNED = 1, RHS_IS_SIGNED = 2 };

static weir_status lower_dot(weir_builder *b, const weir_match *m) {
  const weir_type *i32 = weir_int_type(b, 32), *factors = weir_value_type(m->operands.at[0]);
  if (weir_converted_result_type(m) != i32 ||
      (factors != i32 && factors != weir_vector_type(weir_int_type(b, 8), 4)))
    return weir_no_match(b, "it does not make a word of four bytes");
  weir_value *lhs = weir_llvm_reinterpret(b, i32, m->operands.at[0]);
  weir_value *dot = weir_simt_packed_dot(b, lhs, weir_llvm_reinterpret(b, i32, m->operands.at[1]));
  if (b->status) return b->status;
  weir_simt_packed_dot_set_lhs_is_signed(weir_value_op(dot), m->pattern->arg & LHS_IS_SIGNED);
  weir_simt_packed_dot_set_rhs_is_signed(weir_value_op(dot), m->pattern->arg & RHS_IS_SIGNED);
  weir_binary_builder *accumulate = m->pattern->arg ? weir_llvm_sadd_sat : weir_llvm_uadd_sat;
  return weir_replace(b, m->op,
                      m->operands.count > 2 ? accumulate(b, dot, m->operands.at[2]) : dot);
}

#define DOT(name, signs)                                                                           \
  {.root = &weir_spirv_##name##_op, .rewrite = lower_dot, .arg = (signs)}, {                       \
    .root = &weir_spirv_##name##_acc_sat_op, .rewrite = lower_dot, .arg = (signs)                  \
  }

const weir_patterns weir_packed_dot_patterns = WEIR_PATTERNS(
    DOT(udot, 0), DOT(su_dot, LHS_IS_SIGNED), DOT(sdot, LHS_IS_SIGNED | RHS_IS_SIGNED));
