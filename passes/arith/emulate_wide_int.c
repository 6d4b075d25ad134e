// arith-emulate-wide-int: each i64 becomes a vector<2xi32>. The type converter sees to constants,
// memrefs and signatures, so only the arithmetic is here.
#include <weir/arith_passes.h>
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/memref_ops.h>
#include <weir/dialect/scf_ops.h>
#include <weir/dialect/vector_ops.h>

typedef struct pair {
  weir_value *low, *high;
} pair;

static bool is_wide(const weir_type *type) {
  return weir_is_integer(type) && weir_bit_width(type) == 64;
}
static const weir_type *word_type(const weir_builder *b) {
  return weir_integer_type(b->context, 32);
}
static weir_value *word(weir_builder *b, int64_t value) {
  return weir_arith_int(b, word_type(b), value);
}

static pair split(weir_builder *b, weir_value *vector) {
  weir_value *low = weir_vector_element(b, vector, 0);
  return (pair){low, weir_vector_element(b, vector, 1)};
}

static weir_status replace_by_pair(weir_builder *b, const weir_match *m, pair x) {
  return weir_replace(
      b, m->op,
      weir_vector_from_elements(b, weir_vector_type(word_type(b), 2), WEIR_VALUES(x.low, x.high)));
}

static pair each_half(weir_builder *b, const weir_op_def *def, pair x, pair y) {
  weir_value *low = weir_op_result(weir_build_from_fields(b, def, x.low, y.low), 0);
  return (pair){low, weir_op_result(weir_build_from_fields(b, def, x.high, y.high), 0)};
}

static pair choose(weir_builder *b, weir_value *condition, pair x, pair y) {
  weir_value *low = weir_arith_select(b, condition, x.low, y.low);
  return (pair){low, weir_arith_select(b, condition, x.high, y.high)};
}

// ---- Arithmetic

static weir_value *is_below(weir_builder *b, weir_value *x, weir_value *y) {
  return weir_arith_extui(b, word_type(b), weir_arith_cmpi(b, x, y, WEIR_ARITH_ULT));
}

static pair add(weir_builder *b, pair x, pair y) {
  pair sum = each_half(b, &weir_arith_addi_op, x, y);
  return (pair){sum.low, weir_arith_addi(b, sum.high, is_below(b, sum.low, x.low))};
}

static pair subtract(weir_builder *b, pair x, pair y) {
  pair difference = each_half(b, &weir_arith_subi_op, x, y);
  return (pair){difference.low, weir_arith_subi(b, difference.high, is_below(b, x.low, y.low))};
}

static pair multiply(weir_builder *b, pair x, pair y) {
  const weir_op *lows =
      weir_build(b, &(weir_op_spec){.def = &weir_arith_mului_extended_op,
                                    .operands = WEIR_VALUES(x.low, y.low),
                                    .results = WEIR_TYPES(word_type(b), word_type(b))});
  pair cross = each_half(b, &weir_arith_muli_op, x, (pair){y.high, y.low});
  return (pair){
      weir_op_result(lows, 0),
      weir_arith_addi(b, weir_op_result(lows, 1), weir_arith_addi(b, cross.low, cross.high))};
}

static weir_value *compare(weir_builder *b, weir_arith_predicate predicate, pair x, pair y) {
  bool is_signed = predicate >= WEIR_ARITH_SLT && predicate <= WEIR_ARITH_SGE;
  weir_value *by_low = weir_arith_cmpi(
      b, x.low, y.low, is_signed ? predicate + WEIR_ARITH_ULT - WEIR_ARITH_SLT : predicate);
  weir_value *by_high = weir_arith_cmpi(b, x.high, y.high, predicate);
  return weir_arith_select(b, weir_arith_cmpi(b, x.high, y.high, WEIR_ARITH_EQ), by_low, by_high);
}

static weir_value *sign_of(weir_builder *b, weir_value *x) {
  return weir_arith_shrsi(b, x, word(b, 31));
}

/// `sign` is 0 or -1.
static pair negate_if(weir_builder *b, weir_value *sign, pair x) {
  return subtract(b, each_half(b, &weir_arith_xori_op, x, (pair){sign, sign}), (pair){sign, sign});
}

/// The bits that cross move in two steps, so that no shift is by 32.
static pair shift(weir_builder *b, weir_int_operator op, pair x, weir_value *amount) {
  weir_value *within = weir_arith_andi(b, amount, word(b, 31)),
             *rest = weir_arith_xori(b, within, word(b, 31));
  weir_value *is_long = weir_arith_cmpi(b, amount, within, WEIR_ARITH_NE), *one = word(b, 1);
  if (op == WEIR_INT_SHL) {
    pair moved = each_half(b, &weir_arith_shli_op, x, (pair){within, within});
    moved.high =
        weir_arith_ori(b, moved.high, weir_arith_shrui(b, weir_arith_shrui(b, x.low, one), rest));
    return choose(b, is_long, (pair){word(b, 0), moved.low}, moved);
  }
  weir_value *high = op == WEIR_INT_ASHR ? weir_arith_shrsi(b, x.high, within)
                                         : weir_arith_shrui(b, x.high, within);
  weir_value *crossing = weir_arith_shli(b, weir_arith_shli(b, x.high, one), rest);
  pair moved = {weir_arith_ori(b, weir_arith_shrui(b, x.low, within), crossing), high};
  return choose(b, is_long, (pair){high, op == WEIR_INT_ASHR ? sign_of(b, x.high) : word(b, 0)},
                moved);
}

/// Long division, a bit at a time. The quotient takes the place of the dividend's bits as they
/// leave.
static pair divide(weir_builder *b, pair x, pair y, bool wants_remainder) {
  weir_value *zero = word(b, 0), *one = word(b, 1);
  weir_op *loop =
      weir_scf_for(b, WEIR_TYPES(word_type(b), word_type(b), word_type(b), word_type(b)), zero,
                   word(b, 64), one, WEIR_VALUES(x.low, x.high, zero, zero));
  weir_builder in = weir_scf_enter(b, loop, 0, WEIR_VALUES(zero, zero, zero, zero, zero));
  if (b->status != WEIR_OK) return x;
  weir_value *const *args = weir_block_args(in.block).at;
  pair bits = {args[1], args[2]}, rest = {args[3], args[4]};
  rest = add(&in, rest, rest);
  rest.low = weir_arith_subi(&in, rest.low, sign_of(&in, bits.high));
  bits = add(&in, bits, bits);
  weir_value *fits = compare(&in, WEIR_ARITH_UGE, rest, y);
  rest = choose(&in, fits, subtract(&in, rest, y), rest);
  bits.low = weir_arith_ori(&in, bits.low, weir_arith_extui(&in, word_type(b), fits));
  weir_scf_leave(b, &in, WEIR_VALUES(bits.low, bits.high, rest.low, rest.high));
  size_t first = wants_remainder ? 2 : 0;
  return (pair){weir_op_result(loop, first), weir_op_result(loop, first + 1)};
}

static pair divide_signed(weir_builder *b, pair x, pair y, bool wants_remainder) {
  pair signs = {sign_of(b, x.high), NULL};
  signs.high = sign_of(b, y.high);
  x = negate_if(b, signs.low, x);
  pair magnitude = divide(b, x, negate_if(b, signs.high, y), wants_remainder);
  return negate_if(b, wants_remainder ? signs.low : weir_arith_xori(b, signs.low, signs.high),
                   magnitude);
}

static pair apply(weir_builder *b, weir_int_operator op, pair x, pair y) {
  switch (op) {
  case WEIR_INT_ADD: return add(b, x, y);
  case WEIR_INT_SUB: return subtract(b, x, y);
  case WEIR_INT_MUL: return multiply(b, x, y);
  case WEIR_INT_UDIV:
  case WEIR_INT_UREM: return divide(b, x, y, op == WEIR_INT_UREM);
  case WEIR_INT_SDIV:
  case WEIR_INT_SREM: return divide_signed(b, x, y, op == WEIR_INT_SREM);
  case WEIR_INT_AND: return each_half(b, &weir_arith_andi_op, x, y);
  case WEIR_INT_OR: return each_half(b, &weir_arith_ori_op, x, y);
  case WEIR_INT_XOR: return each_half(b, &weir_arith_xori_op, x, y);
  case WEIR_INT_UMIN: return choose(b, compare(b, WEIR_ARITH_ULT, x, y), x, y);
  case WEIR_INT_UMAX: return choose(b, compare(b, WEIR_ARITH_UGT, x, y), x, y);
  case WEIR_INT_SMIN: return choose(b, compare(b, WEIR_ARITH_SLT, x, y), x, y);
  case WEIR_INT_SMAX: return choose(b, compare(b, WEIR_ARITH_SGT, x, y), x, y);
  default: return shift(b, op, x, y.low);
  }
}

// ---- Casts. Index counts as having at most 32 bits.

static weir_value *resize(weir_builder *b, weir_value *x, const weir_type *to, bool is_signed) {
  const weir_type *from = weir_value_type(x);
  if (from == to) return x;
  if (!weir_is_integer(from) || !weir_is_integer(to)) return weir_arith_index_cast(b, to, x);
  if (weir_bit_width(to) < weir_bit_width(from)) return weir_arith_trunci(b, to, x);
  return is_signed ? weir_arith_extsi(b, to, x) : weir_arith_extui(b, to, x);
}

static weir_status emulate_resize(weir_builder *b, const weir_match *m, bool is_signed) {
  bool widens = is_wide(weir_result_type(m->op));
  const weir_type *other = widens ? weir_operand_type(m->op, 0) : weir_result_type(m->op);
  if (weir_is_integer(other) && weir_bit_width(other) > 32)
    return weir_no_match(b, "%s is not emulated", weir_type_text(other));
  if (!widens)
    return weir_replace(b, m->op,
                        resize(b, weir_vector_element(b, m->operands.at[0], 0), other, is_signed));
  weir_value *low = resize(b, m->operands.at[0], word_type(b), is_signed);
  return replace_by_pair(b, m, (pair){low, is_signed ? sign_of(b, low) : word(b, 0)});
}

static weir_status emulate_integer_op(weir_builder *b, const weir_match *m) {
  const weir_integer_semantics *semantics =
      weir_op_interface(m->op, &weir_integer_semantics_interface);
  weir_int_operator op =
      semantics == &weir_arith_integer_semantics ? semantics->operator_of(m->op) : WEIR_INT_OTHER;
  if (op == WEIR_INT_OTHER) return weir_no_match(b, "it has no emulation on i64");
  if (op == WEIR_INT_SELECT) return weir_convert_op_types(b, m);
  if (op >= WEIR_INT_ZEXT) return emulate_resize(b, m, op == WEIR_INT_SEXT);
  pair x = split(b, m->operands.at[0]), y = split(b, m->operands.at[1]);
  if (op < WEIR_INT_EQ) return replace_by_pair(b, m, apply(b, op, x, y));
  return weir_replace(b, m->op, compare(b, (weir_arith_predicate)(op - WEIR_INT_EQ), x, y));
}

/// The leading 32 bits, with a sticky one for all after them, are rounded only once.
static weir_status emulate_to_float(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op);
  if (weir_bit_width(type) != 32) return weir_no_match(b, "only f32 is emulated");
  pair x = split(b, m->operands.at[0]);
  weir_value *sign = m->pattern->arg ? sign_of(b, x.high) : word(b, 0);
  x = negate_if(b, sign, x);
  // The exponent of the high half as a float is its length, or one more.
  weir_value *high_bits = weir_arith_bitcast(b, word_type(b), weir_arith_uitofp(b, type, x.high));
  weir_value *length =
      weir_arith_subi(b, weir_arith_shrui(b, high_bits, word(b, 23)), word(b, 126));
  length = weir_arith_maxsi(b, length, word(b, 0));
  pair leading = shift(b, WEIR_INT_LSHR, x, length);
  weir_value *is_inexact = compare(b, WEIR_ARITH_NE, shift(b, WEIR_INT_SHL, leading, length), x);
  weir_value *sticky =
      weir_arith_ori(b, leading.low, weir_arith_extui(b, word_type(b), is_inexact));
  weir_value *scale = weir_arith_shli(b, weir_arith_addi(b, length, word(b, 127)), word(b, 23));
  scale = weir_arith_bitcast(
      b, type, weir_arith_ori(b, scale, weir_arith_andi(b, sign, word(b, INT32_MIN))));
  return weir_replace(b, m->op, weir_arith_mulf(b, weir_arith_uitofp(b, type, sticky), scale));
}

static weir_status emulate_from_float(weir_builder *b, const weir_match *m) {
  weir_value *x = m->operands.at[0];
  if (weir_bit_width(weir_value_type(x)) < 32)
    x = weir_arith_extf(b, weir_float_type(b->context, WEIR_F32), x);
  const weir_type *type = weir_value_type(x);
  weir_value *is_negative = weir_arith_cmpf(b, x, weir_arith_float(b, type, 0), WEIR_ARITH_OLT);
  x = weir_arith_select(b, is_negative, weir_arith_negf(b, x), x);
  weir_value *high =
      weir_arith_fptoui(b, word_type(b), weir_arith_mulf(b, x, weir_arith_float(b, type, 0x1p-32)));
  weir_value *taken = weir_arith_uitofp(b, type, high);
  taken = weir_arith_mulf(b, taken, weir_arith_float(b, type, 0x1p32));
  pair magnitude = {weir_arith_fptoui(b, word_type(b), weir_arith_subf(b, x, taken)), high};
  return replace_by_pair(b, m,
                         negate_if(b, weir_arith_extsi(b, word_type(b), is_negative), magnitude));
}

// ---- The conversion

static weir_status retype(weir_builder *b, const weir_match *m) {
  const weir_dialect_def *dialect = weir_op_dialect(m->op);
  bool only_moves_values =
      weir_op_has_trait(m->op, WEIR_CONSTANT | WEIR_FUNCTION | WEIR_CALL | WEIR_TERMINATOR) ||
      dialect == &weir_scf_dialect ||
      (dialect == &weir_memref_dialect && !weir_op_is(m->op, &weir_memref_atomic_rmw_op) &&
       !weir_op_is(m->op, &weir_memref_global_op));
  return only_moves_values ? weir_convert_op_types(b, m)
                           : weir_no_match(b, "it does more than move values");
}

static weir_status split_type(weir_type_query *query, const weir_type *type) {
  if (!is_wide(type)) return WEIR_NO_MATCH;
  return weir_type_becomes(query,
                           weir_vector_type(weir_integer_type(weir_type_context(type), 32), 2));
}

static const weir_conversion emulation = {
    .target = {.rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &(const weir_type_converter){.rules = WEIR_TYPE_RULES({.root = &weir_integer_type_def,
                                                                    .convert = split_type}),
                                          .converts_parts = true},
    .patterns =
        WEIR_PATTERNS({.root = &weir_arith_uitofp_op, .rewrite = emulate_to_float},
                      {.root = &weir_arith_sitofp_op, .rewrite = emulate_to_float, .arg = true},
                      {.root = &weir_arith_fptoui_op, .rewrite = emulate_from_float},
                      {.root = &weir_arith_fptosi_op, .rewrite = emulate_from_float},
                      {.root_traits = WEIR_PURE, .rewrite = emulate_integer_op},
                      {.rewrite = retype}, {.include = &weir_arith_expansions}),
};

weir_status weir_emulate_wide_integers(weir_op *root) {
  return weir_convert_full(root, &emulation);
}

static weir_status run(weir_pass *pass) {
  if (weir_pass_int(pass, "widest-int-supported") != 32)
    return weir_op_error(pass->root, "can have its integers emulated only with 32 bits");
  return weir_emulate_wide_integers(pass->root);
}

const weir_pass_def weir_arith_emulate_wide_int_pass = {
    .name = "arith-emulate-wide-int",
    .summary = "Computes on i64 with pairs of i32.",
    .options = WEIR_OPTIONS({.name = "widest-int-supported",
                             .kind = WEIR_OPTION_INT,
                             .summary = "The width of each half, which must be 32.",
                             .default_value = "32"}),
    .dialects = WEIR_DIALECTS(&weir_vector_dialect, &weir_scf_dialect),
    .run = run,
};
