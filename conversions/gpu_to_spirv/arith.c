// arith and index, whose integer ops are lowered by their meaning, and the vector ops that stay
// after unrolling.
#include "lowering.h"
#include <weir/arith_passes.h>
#include <weir/dialect/index_ops.h>
#include <weir/dialect/vector_ops.h>

#define OP(name) (&weir_spirv_##name##_op)

static weir_status lower_constant(weir_builder *b, const weir_match *m) {
  const weir_attr *value = weir_convert_attr(m, weir_op_attr_field(m->op, 0));
  if (!value) return WEIR_NO_MATCH;
  return weir_replace(b, m->op, weir_spirv_constant(b, weir_converted_result_type(m), value));
}

static weir_status lower_sizeof(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_converted_result_type(m);
  return weir_replace(b, m->op, weir_spirv_constant_int(b, type, weir_bit_width(type)));
}

// ---- Integers

enum {
  WRAPS = 1,    // Its result may leave an emulated type's range.
  UNSIGNED = 2, // It needs its operands zero-extended.
};

static const struct {
  const weir_op_def *op, *on_bools;
  int needs;
} integer_ops[] = {
    [WEIR_INT_ADD] = {OP(iadd), NULL, WRAPS},
    [WEIR_INT_SUB] = {OP(isub), NULL, WRAPS},
    [WEIR_INT_MUL] = {OP(imul), NULL, WRAPS},
    [WEIR_INT_UDIV] = {OP(udiv), NULL, WRAPS | UNSIGNED},
    [WEIR_INT_SDIV] = {OP(sdiv), NULL, 0},
    [WEIR_INT_UREM] = {OP(umod), NULL, WRAPS | UNSIGNED},
    [WEIR_INT_SREM] = {OP(sdiv), NULL, 0},
    [WEIR_INT_AND] = {OP(bitwise_and), OP(logical_and), 0},
    [WEIR_INT_OR] = {OP(bitwise_or), OP(logical_or), 0},
    [WEIR_INT_XOR] = {OP(bitwise_xor), OP(logical_not_equal), 0},
    [WEIR_INT_SHL] = {OP(shift_left_logical), NULL, WRAPS},
    [WEIR_INT_LSHR] = {OP(shift_right_logical), NULL, WRAPS | UNSIGNED},
    [WEIR_INT_ASHR] = {OP(shift_right_arithmetic), NULL, 0},
    [WEIR_INT_UMIN] = {OP(gl_umin), NULL, 0},
    [WEIR_INT_UMAX] = {OP(gl_umax), NULL, 0},
    [WEIR_INT_SMIN] = {OP(gl_smin), NULL, 0},
    [WEIR_INT_SMAX] = {OP(gl_smax), NULL, 0},
    [WEIR_INT_EQ] = {OP(iequal), OP(logical_equal), 0},
    [WEIR_INT_NE] = {OP(inot_equal), OP(logical_not_equal), 0},
    [WEIR_INT_SLT] = {OP(sless_than), NULL, 0},
    [WEIR_INT_SLE] = {OP(sless_than_equal), NULL, 0},
    [WEIR_INT_SGT] = {OP(sgreater_than), NULL, 0},
    [WEIR_INT_SGE] = {OP(sgreater_than_equal), NULL, 0},
    [WEIR_INT_ULT] = {OP(uless_than), NULL, 0},
    [WEIR_INT_ULE] = {OP(uless_than_equal), NULL, 0},
    [WEIR_INT_UGT] = {OP(ugreater_than), NULL, 0},
    [WEIR_INT_UGE] = {OP(ugreater_than_equal), NULL, 0},
};

/// An operand as a number whose every bit counts.
static weir_value *extended(weir_builder *b, const weir_match *m, size_t index, bool is_signed) {
  weir_value *x = weir_gpu_as_number(b, m->operands.at[index]);
  return is_signed ? x : weir_gpu_zero_extended(b, x, weir_operand_type(m->op, index));
}

static weir_value *build_binary(weir_builder *b, const weir_match *m, weir_int_operator op) {
  bool is_bool = weir_element_width(weir_operand_type(m->op, 0)) == 1;
  if (is_bool && integer_ops[op].on_bools)
    return weir_gpu_binary(b, integer_ops[op].on_bools, m->operands.at[0], m->operands.at[1]);
  bool is_signed = !(integer_ops[op].needs & UNSIGNED);
  weir_value *x = extended(b, m, 0, is_signed), *y = extended(b, m, 1, is_signed);
  weir_value *result = weir_gpu_binary(b, integer_ops[op].op, x, y);
  // Vulkan leaves OpSRem of a negative number undefined.
  if (op == WEIR_INT_SREM) result = weir_spirv_isub(b, x, weir_spirv_imul(b, result, y));
  return is_bool || integer_ops[op].needs & WRAPS
             ? weir_gpu_narrowed(b, result, weir_result_type(m->op))
             : result;
}

static weir_value *build_resize(weir_builder *b, const weir_match *m, bool is_signed) {
  const weir_type *to = weir_result_type(m->op);
  weir_value *x = extended(b, m, 0, is_signed);
  unsigned width = weir_element_width(weir_converted_result_type(m));
  if (width > 1) x = weir_gpu_resized(b, x, width, is_signed);
  return weir_element_width(to) <= weir_element_width(weir_operand_type(m->op, 0))
             ? weir_gpu_narrowed(b, x, to)
             : x;
}

static weir_status lower_select(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_converted_result_type(m);
  if (weir_spirv_is_pointer(type))
    return weir_no_match(b, "a shader cannot choose between memrefs");
  weir_value *condition = m->operands.at[0],
             *copies[] = {condition, condition, condition, condition};
  if (weir_is_vector(type) && !weir_is_vector(weir_value_type(condition)))
    condition = weir_spirv_composite_construct(b, weir_bool_shaped_like(type),
                                               (weir_values){copies, weir_element_count(type)});
  return weir_replace(b, m->op,
                      weir_spirv_select(b, condition, m->operands.at[1], m->operands.at[2]));
}

static weir_status lower_integer_op(weir_builder *b, const weir_match *m) {
  bool has_meaning =
      weir_op_interface(m->op, &weir_integer_semantics_interface) == &weir_arith_integer_semantics;
  weir_int_operator op =
      has_meaning ? weir_arith_integer_semantics.operator_of(m->op) : WEIR_INT_OTHER;
  if (op == WEIR_INT_OTHER) return weir_no_match(b, "it is no plain op on integers");
  if (op == WEIR_INT_SELECT) return lower_select(b, m);
  return weir_replace(b, m->op,
                      op >= WEIR_INT_ZEXT ? build_resize(b, m, op == WEIR_INT_SEXT)
                                          : build_binary(b, m, op));
}

static weir_status lower_extended_product(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_converted_result_type(m);
  if (weir_element_width(weir_result_type(m->op)) < 32 ||
      weir_element_width(weir_result_type(m->op)) < weir_element_width(type))
    return weir_no_match(b, "its type is narrow");
  const weir_type *pair = weir_spirv_plain_struct_type(b->context, WEIR_TYPES(type, type));
  weir_value *both = weir_op_result(weir_build_from_fields(b, m->pattern->arg_pointer, pair,
                                                           m->operands.at[0], m->operands.at[1]),
                                    0);
  weir_value *low = weir_gpu_component(b, both, 0), *high = weir_gpu_component(b, both, 1);
  return weir_replace_all(b, m->op, WEIR_VALUES(low, high));
}

// ---- Floats

static weir_status replace_narrowed(weir_builder *b, const weir_match *m, weir_value *result) {
  return weir_replace(b, m->op, weir_gpu_narrowed(b, result, weir_result_type(m->op)));
}

/// Vulkan may fuse and regroup what is not marked, and one mark forbids both.
static weir_status lower_float_op(weir_builder *b, const weir_match *m) {
  int64_t allows_fusing = WEIR_ARITH_REASSOC | WEIR_ARITH_CONTRACT;
  weir_value *result =
      weir_gpu_binary(b, m->pattern->arg_pointer, m->operands.at[0], m->operands.at[1]);
  if (!b->status && ~weir_attr_int(weir_op_attr(m->op, "fastmath")) & allows_fusing)
    weir_spirv_decorate(weir_value_op(result),
                        weir_spirv_decoration_attr(b->context, WEIR_SPIRV_DECORATION_NO_CONTRACTION,
                                                   (weir_attrs){0}));
  return replace_narrowed(b, m, result);
}

static weir_status lower_cmpf(weir_builder *b, const weir_match *m) {
  static const weir_op_def *const comparisons[] = {[WEIR_ARITH_OEQ] = OP(ford_equal),
                                                   OP(ford_greater_than),
                                                   OP(ford_greater_than_equal),
                                                   OP(ford_less_than),
                                                   OP(ford_less_than_equal),
                                                   OP(ford_not_equal),
                                                   [WEIR_ARITH_FUEQ] = OP(funord_equal),
                                                   OP(funord_greater_than),
                                                   OP(funord_greater_than_equal),
                                                   OP(funord_less_than),
                                                   OP(funord_less_than_equal),
                                                   OP(funord_not_equal)};
  weir_arith_float_predicate predicate = weir_arith_cmpf_predicate(m->op);
  weir_value *x = m->operands.at[0], *y = m->operands.at[1];
  if (predicate == WEIR_ARITH_NEVER || predicate == WEIR_ARITH_ALWAYS)
    return weir_replace(
        b, m->op,
        weir_spirv_constant_int(b, weir_result_type(m->op), predicate == WEIR_ARITH_ALWAYS));
  if (predicate != WEIR_ARITH_ORDERED && predicate != WEIR_ARITH_UNORDERED)
    return weir_replace(b, m->op, weir_gpu_binary(b, comparisons[predicate], x, y));
  weir_value *first = weir_spirv_is_nan(b, x),
             *either = weir_spirv_logical_or(b, first, weir_spirv_is_nan(b, y));
  return weir_replace(b, m->op,
                      predicate == WEIR_ARITH_ORDERED ? weir_spirv_logical_not(b, either) : either);
}

static weir_status lower_float_resize(weir_builder *b, const weir_match *m) {
  if (weir_attr_int(weir_op_attr(m->op, "roundingmode")))
    return weir_no_match(b, "only rounding to nearest even is supported");
  const weir_type *type = weir_converted_result_type(m);
  weir_value *x = m->operands.at[0];
  return replace_narrowed(b, m, weir_value_type(x) == type ? x : weir_spirv_fconvert(b, type, x));
}

static weir_status lower_to_float(weir_builder *b, const weir_match *m) {
  bool is_signed = m->pattern->arg;
  weir_value *x = extended(b, m, 0, is_signed);
  return replace_narrowed(b, m,
                          (is_signed ? weir_spirv_convert_s_to_f : weir_spirv_convert_u_to_f)(
                              b, weir_converted_result_type(m), x));
}

static weir_status lower_from_float(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_converted_result_type(m);
  if (weir_element_width(type) == 1)
    type = weir_with_element_type(type, weir_integer_type(b->context, 32));
  return replace_narrowed(b, m,
                          (m->pattern->arg ? weir_spirv_convert_f_to_s : weir_spirv_convert_f_to_u)(
                              b, type, m->operands.at[0]));
}

static weir_status lower_bitcast(weir_builder *b, const weir_match *m) {
  const weir_type *from = weir_operand_type(m->op, 0), *to = weir_result_type(m->op),
                  *type = weir_converted_result_type(m);
  weir_value *x = m->operands.at[0];
  if (from == to) return weir_replace(b, m->op, x);
  if (type == to && weir_value_type(x) == from)
    return weir_replace(b, m->op, weir_spirv_bitcast(b, type, x));
  if (weir_is_vector(to)) return weir_no_match(b, "the target lacks one of the element types");
  return weir_replace(b, m->op, weir_gpu_from_bits(b, weir_gpu_to_bits(b, x, from), to, type));
}

#define ROW(op, function, ...)                                                                     \
  {.root = &weir_arith_##op##_op, .rewrite = function, .name = #function, __VA_ARGS__}

const weir_patterns weir_gpu_arith_patterns = WEIR_PATTERNS(
    ROW(constant, lower_constant), {.root = &weir_index_constant_op, .rewrite = lower_constant},
    {.root = &weir_index_bool_constant_op, .rewrite = lower_constant},
    {.root = &weir_index_sizeof_op, .rewrite = lower_sizeof},
    ROW(mului_extended, lower_extended_product, .arg_pointer = OP(umul_extended)),
    ROW(mulsi_extended, lower_extended_product, .arg_pointer = OP(smul_extended)),
    ROW(addf, lower_float_op, .arg_pointer = OP(fadd)),
    ROW(subf, lower_float_op, .arg_pointer = OP(fsub)),
    ROW(mulf, lower_float_op, .arg_pointer = OP(fmul)),
    ROW(divf, lower_float_op, .arg_pointer = OP(fdiv)),
    {.root = &weir_arith_remf_op, .becomes = OP(frem)},
    {.root = &weir_arith_negf_op, .becomes = OP(fnegate)},
    {.root = &weir_arith_minnumf_op, .becomes = OP(gl_nmin)},
    {.root = &weir_arith_maxnumf_op, .becomes = OP(gl_nmax)}, ROW(cmpf, lower_cmpf),
    ROW(extf, lower_float_resize), ROW(truncf, lower_float_resize), ROW(uitofp, lower_to_float),
    ROW(sitofp, lower_to_float, .arg = true), ROW(fptoui, lower_from_float),
    ROW(fptosi, lower_from_float, .arg = true), ROW(bitcast, lower_bitcast),
    {.include = &weir_arith_expansions},
    {.root_traits = WEIR_PURE, .rewrite = lower_integer_op, .benefit = -1, .recursive = true});

// ---- Vectors. A position of -1 is poison, so any will do.

static int64_t only_position(const weir_op *op) {
  int64_t position = weir_attr_ints(weir_op_attr_field(op, 0)).at[0];
  return position < 0 ? 0 : position;
}

static weir_status lower_extract(weir_builder *b, const weir_match *m) {
  weir_value *const *x = m->operands.at;
  if (weir_is_vector(weir_result_type(m->op))) return weir_replace(b, m->op, x[0]);
  return weir_replace(b, m->op,
                      m->operands.count > 1 ? weir_spirv_vector_extract_dynamic(b, x[0], x[1])
                                            : weir_gpu_component(b, x[0], only_position(m->op)));
}

static weir_status lower_insert(weir_builder *b, const weir_match *m) {
  weir_value *const *x = m->operands.at;
  if (weir_is_vector(weir_operand_type(m->op, 0))) return weir_replace(b, m->op, x[0]);
  if (m->operands.count > 2)
    return weir_replace(b, m->op, weir_spirv_vector_insert_dynamic(b, x[1], x[0], x[2]));
  return weir_replace(
      b, m->op,
      weir_spirv_composite_insert(
          b, x[0], x[1], weir_spirv_words_attr(b->context, WEIR_INTS(only_position(m->op)))));
}

static weir_status lower_shuffle(weir_builder *b, const weir_match *m) {
  const weir_attr *mask = weir_spirv_words_attr(b->context, weir_vector_shuffle_mask(m->op));
  return weir_replace(b, m->op,
                      weir_spirv_vector_shuffle(b, weir_converted_result_type(m), m->operands.at[0],
                                                m->operands.at[1], mask));
}

const weir_patterns weir_gpu_vector_patterns =
    WEIR_PATTERNS({.root = &weir_vector_extract_op, .rewrite = lower_extract},
                  {.root = &weir_vector_insert_op, .rewrite = lower_insert},
                  {.root = &weir_vector_shuffle_op, .rewrite = lower_shuffle},
                  {.root = &weir_vector_from_elements_op, .becomes = OP(composite_construct)});
