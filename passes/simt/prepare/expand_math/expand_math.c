// The expand-math pass: which ops are expanded, and in which type.
#include "expansion.h"
#include <weir/internal/llvm.h>
#include <weir/internal/simt_passes.h>

/// The type in which an op is computed, unless it is left to libm.
typedef enum working_type { LIBM, F32, F64 } working_type;

typedef struct working_types {
  working_type f16, f32, f64;
} working_types;

typedef struct function {
  weir_expansion *unary;
  weir_binary_expansion *binary;
  working_types quick, precise;
} function;

static bool is_precise(const weir_op *op) {
  return weir_op_attr(op, WEIR_PRECISE_ATTR) && !(weir_llvm_fastmath(op) & WEIR_LLVM_AFN);
}

static working_type working_type_of(const weir_op *op, const function *function) {
  working_types types = is_precise(op) ? function->precise : function->quick;
  switch (weir_float_type_format(weir_element_type(weir_value_type(weir_op_result(op, 0))))) {
  case WEIR_F16: return types.f16;
  case WEIR_BF16:
  case WEIR_F32: return types.f32;
  case WEIR_F64: return types.f64;
  default: return LIBM;
  }
}

static weir_status expand(weir_builder *b, const weir_match *match) {
  const function *function = match->pattern->arg_pointer;
  const weir_type *type = weir_value_type(weir_op_result(match->op, 0));
  bool is_double = working_type_of(match->op, function) == F64;
  const weir_type *element = weir_float_type(b->context, is_double ? WEIR_F64 : WEIR_F32);
  const weir_type *integer = weir_int_type(b, weir_bit_width(element));
  weir_math m = {.b = b,
                 .floats = weir_with_element_type(type, element),
                 .integers = weir_with_element_type(type, integer),
                 .limits = weir_float_limits_of(element),
                 .constants = is_double ? &weir_f64_constants : &weir_f32_constants,
                 .is_precise = is_precise(match->op)};
  weir_value *x = weir_llvm_resize_float(b, m.floats, match->operands.at[0]);
  weir_value *result =
      function->unary
          ? function->unary(&m, x)
          : function->binary(&m, x, weir_llvm_resize_float(b, m.floats, match->operands.at[1]));
  return weir_replace(b, match->op, weir_llvm_resize_float(b, type, result));
}

/// LLVM may compute a fused multiply-add of halves in floats, and so round twice. In doubles the
/// first rounding cannot change the second.
static weir_status fuse_halves(weir_builder *b, const weir_match *match) {
  weir_value *wide[3];
  for (size_t i = 0; i < 3; i++) wide[i] = weir_llvm_to_format(b, WEIR_F64, match->operands.at[i]);
  weir_value *result = weir_llvm_fmuladd(b, wide[0], wide[1], wide[2]);
  return weir_replace(b, match->op, weir_llvm_to_format(b, WEIR_F16, result));
}

// clang-format off
#define ROW(op, ...)                                                                               \
  {.root = &weir_llvm_##op##_op, .rewrite = expand, .arg_pointer = &(const function){__VA_ARGS__}}
#define UNARY(op, ...) ROW(op, weir_expand_##op, NULL, __VA_ARGS__)
#define BINARY(op, ...) ROW(op, NULL, weir_expand_##op, __VA_ARGS__)
#define NATIVE {F32, F32, F64}

static const weir_patterns expansions = WEIR_PATTERNS(
    //            by default        with llvm.precise
    UNARY(exp,    NATIVE,           NATIVE),
    UNARY(exp2,   NATIVE,           NATIVE),
    UNARY(exp10,  NATIVE,           NATIVE),
    UNARY(log,    NATIVE,           NATIVE),
    UNARY(log2,   NATIVE,           NATIVE),
    UNARY(log10,  NATIVE,           NATIVE),
    UNARY(sinh,   NATIVE,           NATIVE),
    UNARY(cosh,   NATIVE,           NATIVE),
    UNARY(tanh,   NATIVE,           NATIVE),
    UNARY(sin,    NATIVE,           {F32, LIBM, LIBM}),
    UNARY(cos,    NATIVE,           {F32, LIBM, LIBM}),
    UNARY(tan,    NATIVE,           {F32, LIBM, LIBM}),
    UNARY(asin,   NATIVE,           NATIVE),
    UNARY(acos,   NATIVE,           NATIVE),
    UNARY(atan,   NATIVE,           NATIVE),
    BINARY(atan2, NATIVE,           NATIVE),
    BINARY(pow,   NATIVE,           {F32, F64, LIBM}),
    BINARY(frem,  {F64, F64, LIBM}, {F64, LIBM, LIBM}),
    {.root = &weir_llvm_fma_op, .rewrite = fuse_halves,
     .arg_pointer = &(const function){.quick = {F64, LIBM, LIBM}, .precise = {F64, LIBM, LIBM}}});
// clang-format on

static weir_legality decide(const weir_op *op, void *data) {
  (void)data;
  for (size_t i = 0; i < expansions.count; i++)
    if (weir_op_is(op, expansions.at[i].root))
      return working_type_of(op, expansions.at[i].arg_pointer) == LIBM ? WEIR_LEGAL : WEIR_ILLEGAL;
  return WEIR_LEGAL;
}

static const weir_conversion expand_math = {
    .target = {.rules = WEIR_RULES({.dialect = &weir_llvm_dialect, .decide = decide})},
    .patterns = WEIR_PATTERNS({.include = &expansions}),
};

static weir_status run(weir_pass *pass) { return weir_convert_partial(pass->root, &expand_math); }

const weir_pass_def weir_expand_math_pass = {
    .name = "expand-math",
    .summary = "Replaces the llvm ops that would call libm by code that vectorizes.",
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
