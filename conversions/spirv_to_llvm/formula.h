// Formulas: patterns that compute an op's one result from its operands and never decline.
#ifndef WEIR_SPIRV_TO_LLVM_FORMULA_H
#define WEIR_SPIRV_TO_LLVM_FORMULA_H

#include <weir/dialect/spirv.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/spirv_to_llvm.h>

typedef struct weir_formula_args {
  weir_value *x, *y, *z, *w; ///< The converted operands.
  const weir_type *type;     ///< The converted type of the result.
  int64_t variant;           ///< What differs between the rows that share the formula.
  const weir_match *match;
} weir_formula_args;

typedef weir_value *weir_formula(weir_builder *b, const weir_formula_args *in);

weir_rewrite_fn weir_apply_formula;
/// The same for a formula whose products may fuse with its sums, or with those of other ops.
weir_rewrite_fn weir_apply_contracting_formula;
/// For hints, which mean nothing once lowered.
weir_rewrite_fn weir_drop_op;

// Rows for WEIR_PATTERNS(). `op` and `to` are C names without their prefix and suffix.
#define FORMULA_ROW_(op, apply, formula, ...)                                                      \
  {.root = &weir_spirv_##op##_op,                                                                  \
   .rewrite = apply,                                                                               \
   .name = #formula,                                                                               \
   .arg_pointer = (const void *)(formula),                                                         \
   .arg = __VA_ARGS__ + 0}
#define FORMULA(op, formula, ...) FORMULA_ROW_(op, weir_apply_formula, formula, __VA_ARGS__)
#define CONTRACTING(op, formula, ...)                                                              \
  FORMULA_ROW_(op, weir_apply_contracting_formula, formula, __VA_ARGS__)
#define BECOMES(op, to) {.root = &weir_spirv_##op##_op, .becomes = &weir_llvm_##to##_op}
#define REWRITE(op, function, ...)                                                                 \
  {.root = &weir_spirv_##op##_op, .rewrite = function, .name = #function, .arg = __VA_ARGS__ + 0}

weir_spirv_to_llvm_options weir_options_of(const weir_match *m);
bool weir_may_contract(const weir_match *m);
/// Declines unless each operand and the result became exactly one value.
weir_status weir_require_single_values(weir_builder *b, const weir_match *m);

// ---- What formulas share

static inline const weir_type *type_of(const weir_value *value) { return weir_value_type(value); }

static inline weir_value *weir_at_least_f32(weir_builder *b, weir_value *x) {
  return weir_element_width(type_of(x)) < 32 ? weir_llvm_to_format(b, WEIR_F32, x) : x;
}
/// `scalar` in the shape of `type`.
weir_value *weir_broadcast(weir_builder *b, weir_value *scalar, const weir_type *type);
/// Combines the components from first to last. A scalar gives itself.
weir_value *weir_reduce(weir_builder *b, weir_binary_builder *op, weir_value *x);
/// These take scalars as well as vectors.
weir_value *weir_scale(weir_builder *b, weir_value *x, weir_value *factor);
weir_value *weir_dot(weir_builder *b, weir_value *x, weir_value *y);

/// Of two vectors of three components.
weir_value *weir_cross(weir_builder *b, weir_value *x, weir_value *y);

weir_value *weir_high_product(weir_builder *b, weir_value *x, weir_value *y, bool is_signed);
weir_value *weir_log_of_one_plus(weir_builder *b, weir_value *x);
/// A function of libm, by its name for doubles. `y` may be NULL.
weir_value *weir_call_libm(weir_builder *b, const char *name, weir_value *x, weir_value *y);
/// Modf and Frexp, which give structs.
weir_formula weir_fraction_and_whole, weir_significand_and_exponent;

extern const weir_patterns weir_opencl_maths_to_llvm, weir_opencl_parts_to_llvm,
    weir_opencl_integers_to_llvm, weir_opencl_geometry_to_llvm, weir_opencl_memory_to_llvm;

/// A SPIR-V constant as a value of `converted`, which is what `type` became.
weir_value *weir_build_spirv_constant(weir_builder *b, const weir_match *m, const weir_attr *value,
                                      const weir_type *type, const weir_type *converted);

#endif
