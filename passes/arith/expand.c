// arith-expand: the ops that no target has, in terms of those that all have.
#include <weir/arith_passes.h>
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/index.h>

static const weir_arith_meaning *rounding_division(const weir_op *op) {
  const weir_dialect_def *dialect = weir_op_dialect(op);
  bool is_arithmetic = dialect == &weir_arith_dialect || dialect == &weir_index_dialect;
  const weir_arith_meaning *meaning = is_arithmetic ? weir_op_def_of(op)->data : NULL;
  return meaning && meaning->rounding ? meaning : NULL;
}

// These build on the original operands, so that a conversion of types may include them.

/// An inexact quotient moves by one if truncating took it the wrong way.
static weir_status expand_division(weir_builder *b, const weir_match *m) {
  const weir_arith_meaning *meaning = rounding_division(m->op);
  if (!meaning) return weir_no_match(b, "it is no division that rounds");
  weir_value *x = weir_op_operand(m->op, 0), *y = weir_op_operand(m->op, 1);
  const weir_type *type = weir_value_type(x);
  bool is_signed = meaning->op == WEIR_INT_SDIV;
  weir_value *quotient = is_signed ? weir_arith_divsi(b, x, y) : weir_arith_divui(b, x, y);
  weir_value *moves = weir_arith_cmpi(b, weir_arith_muli(b, quotient, y), x, WEIR_ARITH_NE);
  if (is_signed) {
    weir_value *signs = weir_arith_xori(b, x, y), *zero = weir_arith_int(b, type, 0);
    moves = weir_arith_andi(
        b, moves,
        weir_arith_cmpi(b, signs, zero, meaning->rounding > 0 ? WEIR_ARITH_SGE : WEIR_ARITH_SLT));
  }
  weir_value *moved = weir_arith_addi(b, quotient, weir_arith_int(b, type, meaning->rounding));
  return weir_replace(b, m->op, weir_arith_select(b, moves, moved, quotient));
}

static weir_status expand_carry(weir_builder *b, const weir_match *m) {
  weir_value *x = weir_op_operand(m->op, 0),
             *sum = weir_arith_addi(b, x, weir_op_operand(m->op, 1));
  weir_value *carry = weir_arith_cmpi(b, sum, x, WEIR_ARITH_ULT);
  return weir_replace_all(b, m->op, WEIR_VALUES(sum, carry));
}

static weir_status expand_product(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op);
  if (!weir_is_integer(weir_element_type(type)))
    return weir_no_match(b, "the width of index is unknown");
  unsigned width = weir_element_width(type);
  const weir_type *wide = weir_with_element_type(type, weir_integer_type(b->context, 2 * width));
  weir_value *(*extend)(weir_builder *, const weir_type *, weir_value *) =
      m->pattern->arg ? weir_arith_extsi : weir_arith_extui;
  weir_value *x = extend(b, wide, weir_op_operand(m->op, 0)),
             *y = extend(b, wide, weir_op_operand(m->op, 1));
  weir_value *product = weir_arith_muli(b, x, y), *low = weir_arith_trunci(b, type, product);
  weir_value *high =
      weir_arith_trunci(b, type, weir_arith_shrui(b, product, weir_arith_int(b, wide, width)));
  return weir_replace_all(b, m->op, WEIR_VALUES(low, high));
}

/// A sum is NaN if an operand is, and of two zeros it is the greater.
static weir_status expand_extremum(weir_builder *b, const weir_match *m) {
  weir_value *x = weir_op_operand(m->op, 0), *y = weir_op_operand(m->op, 1);
  bool is_max = m->pattern->arg;
  weir_value *usual = is_max ? weir_arith_maxnumf(b, x, y) : weir_arith_minnumf(b, x, y);
  weir_value *special = is_max ? weir_arith_addf(b, x, y)
                               : weir_arith_negf(b, weir_arith_subf(b, weir_arith_negf(b, x), y));
  weir_value *zero = weir_arith_float(b, weir_value_type(x), 0);
  weir_value *x_is_zero = weir_arith_cmpf(b, x, zero, WEIR_ARITH_OEQ);
  weir_value *are_zeros =
      weir_arith_andi(b, x_is_zero, weir_arith_cmpf(b, y, zero, WEIR_ARITH_OEQ));
  weir_value *is_special =
      weir_arith_ori(b, are_zeros, weir_arith_cmpf(b, x, y, WEIR_ARITH_UNORDERED));
  return weir_replace(b, m->op, weir_arith_select(b, is_special, special, usual));
}

const weir_patterns weir_arith_expansions =
    WEIR_PATTERNS({.root = &weir_arith_addui_extended_op, .rewrite = expand_carry},
                  {.root = &weir_arith_mului_extended_op, .rewrite = expand_product},
                  {.root = &weir_arith_mulsi_extended_op, .rewrite = expand_product, .arg = true},
                  {.root = &weir_arith_minimumf_op, .rewrite = expand_extremum},
                  {.root = &weir_arith_maximumf_op, .rewrite = expand_extremum, .arg = true},
                  {.root_traits = WEIR_PURE, .rewrite = expand_division, .benefit = -1});

static const weir_conversion expansion = {
    .target = {.illegal_ops = WEIR_OPS(&weir_arith_ceildivsi_op, &weir_arith_ceildivui_op,
                                       &weir_arith_floordivsi_op, &weir_arith_minimumf_op,
                                       &weir_arith_maximumf_op),
               .rules = WEIR_RULES({.legality = WEIR_LEGAL})},
    .patterns = WEIR_PATTERNS({.include = &weir_arith_expansions})};

static weir_status run(weir_pass *pass) { return weir_convert_partial(pass->root, &expansion); }

const weir_pass_def weir_arith_expand_pass = {
    .name = "arith-expand",
    .summary = "Writes divisions that round, minimumf and maximumf in terms of simpler arith ops.",
    .run = run,
};
