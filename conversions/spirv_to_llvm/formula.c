// Applies formulas, and builds the expressions that many of them have.
#include "formula.h"

weir_spirv_to_llvm_options weir_options_of(const weir_match *m) {
  const weir_spirv_to_llvm_options *options = m->data;
  return options ? *options : (weir_spirv_to_llvm_options){0};
}

unsigned weir_format_bit(const weir_type *type) {
  if (weir_type_is(type, &weir_spirv_matrix_type_def)) type = weir_spirv_element_type(type, 0);
  type = weir_element_type(type);
  return weir_is_float(type) ? 1u << weir_float_type_format(type) : 0;
}

bool weir_fast_math_allows_contraction(int64_t mode, const weir_type *type) {
  enum { ALLOW_CONTRACT = 0x10000, ALLOW_REASSOC = 0x20000 }; // Grammars differ in their names.
  // Contracted halves may stay floats from sum to sum, and then overflow as if reassociated.
  int64_t needed = ALLOW_CONTRACT | (weir_format_bit(type) == 1u << WEIR_F16 ? ALLOW_REASSOC : 0);
  return (mode & needed) == needed || mode & WEIR_SPIRV_FP_FAST_MATH_MODE_FAST;
}

bool weir_may_contract(const weir_match *m) {
  weir_spirv_to_llvm_options options = weir_options_of(m);
  if (!options.contract || weir_spirv_op_decoration(m->op, WEIR_SPIRV_DECORATION_NO_CONTRACTION))
    return false;
  const weir_attr *mode = weir_spirv_op_decoration(m->op, WEIR_SPIRV_DECORATION_FP_FAST_MATH_MODE);
  const weir_type *type = weir_result_type(m->op);
  return mode ? weir_fast_math_allows_contraction(weir_spirv_decoration_word(mode, 0), type)
              : !(options.strict_formats & weir_format_bit(type));
}

weir_status weir_require_single_values(weir_builder *b, const weir_match *m) {
  for (size_t i = 0; i < m->operands.count; i++)
    if (!m->operands.at[i]) return weir_no_match(b, "operand #%zu is not a single value", i);
  if (!weir_converted_result_type(m)) return weir_no_match(b, "the result is not a single value");
  return WEIR_OK;
}

static void allow_contraction(const weir_op *before, const weir_op *end) {
  weir_op *op = before ? weir_op_next(before) : weir_block_first_op(weir_op_block(end));
  for (; op != end; op = weir_op_next(op)) {
    if (weir_op_is(op, &weir_llvm_fadd_op))
      weir_llvm_fadd_set_fastmath_flags(op, WEIR_LLVM_CONTRACT);
    if (weir_op_is(op, &weir_llvm_fsub_op))
      weir_llvm_fsub_set_fastmath_flags(op, WEIR_LLVM_CONTRACT);
    if (weir_op_is(op, &weir_llvm_fmul_op))
      weir_llvm_fmul_set_fastmath_flags(op, WEIR_LLVM_CONTRACT);
  }
}

static weir_value *operand_or_null(const weir_match *m, size_t index) {
  return index < m->operands.count ? m->operands.at[index] : NULL;
}

static weir_status apply(weir_builder *b, const weir_match *m, bool contracts) {
  if (weir_require_single_values(b, m) != WEIR_OK) return WEIR_NO_MATCH;
  weir_formula_args in = {.x = operand_or_null(m, 0),
                          .y = operand_or_null(m, 1),
                          .z = operand_or_null(m, 2),
                          .w = operand_or_null(m, 3),
                          .type = weir_converted_result_type(m),
                          .variant = m->pattern->arg,
                          .match = m};
  const weir_op *before = weir_op_previous(m->op);
  weir_value *result = ((weir_formula *)m->pattern->arg_pointer)(b, &in);
  if (contracts) allow_contraction(before, m->op);
  return weir_replace(b, m->op, result);
}

weir_status weir_apply_formula(weir_builder *b, const weir_match *m) { return apply(b, m, false); }

weir_status weir_apply_contracting_formula(weir_builder *b, const weir_match *m) {
  return apply(b, m, weir_may_contract(m));
}

weir_status weir_drop_op(weir_builder *b, const weir_match *m) { return weir_erase(b, m->op); }

// ---- Expressions

weir_value *weir_broadcast(weir_builder *b, weir_value *scalar, const weir_type *type) {
  if (!weir_is_vector(type)) return scalar;
  weir_value *vector = weir_llvm_poison(b, weir_with_element_type(type, type_of(scalar)));
  for (size_t i = 0; i < weir_element_count(type); i++)
    vector = weir_llvm_insert(b, vector, scalar, i);
  return vector;
}

weir_value *weir_reduce(weir_builder *b, weir_binary_builder *op, weir_value *x) {
  if (!weir_is_vector(type_of(x))) return x;
  weir_value *total = weir_llvm_extract(b, x, 0);
  for (size_t i = 1; i < weir_element_count(type_of(x)); i++) {
    weir_value *component = weir_llvm_extract(b, x, i);
    total = op(b, total, component);
  }
  return total;
}

weir_value *weir_scale(weir_builder *b, weir_value *x, weir_value *factor) {
  weir_value *factors = weir_broadcast(b, factor, type_of(x));
  return weir_llvm_fmul(b, x, factors);
}

weir_value *weir_dot(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *products = weir_llvm_fmul(b, x, y);
  return weir_reduce(b, weir_llvm_fadd, products);
}

const weir_patterns weir_spirv_values_to_llvm = WEIR_PATTERNS(
    {.include = &weir_spirv_arithmetic_to_llvm}, {.include = &weir_spirv_logic_to_llvm},
    {.include = &weir_spirv_bits_to_llvm}, {.include = &weir_spirv_casts_to_llvm},
    {.include = &weir_spirv_constants_to_llvm}, {.include = &weir_spirv_composites_to_llvm},
    {.include = &weir_spirv_matrices_to_llvm}, {.include = &weir_spirv_maths_to_llvm},
    {.include = &weir_spirv_geometry_to_llvm}, {.include = &weir_spirv_float_parts_to_llvm},
    {.include = &weir_spirv_branches_to_llvm}, {.include = &weir_opencl_maths_to_llvm},
    {.include = &weir_opencl_parts_to_llvm}, {.include = &weir_opencl_integers_to_llvm},
    {.include = &weir_opencl_geometry_to_llvm}, {.include = &weir_opencl_memory_to_llvm});
