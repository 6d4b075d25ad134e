// Whether every lane of a mask is on, and whether any is.
//
// Most conditions compare a position with a bound: i < n. The two ends of each row then decide both
// votes, and often nothing asks for the mask's vectors at all.
#include "vectorize/widener.h"
#include <inttypes.h>

typedef struct record {
  weir_parts mask;
  weir_votes votes;
} record;

weir_votes weir_known_votes(const weir_widener *w, weir_parts mask) {
  if (!mask.at[0]) {
    weir_value *yes = weir_llvm_bool(w->b, true);
    return (weir_votes){yes, yes};
  }
  const record *known = weir_map_get(&w->votes, WEIR_KEY(mask.at[0]));
  for_each_part(part,
                w) if (!known || known->mask.at[part] != mask.at[part]) return (weir_votes){0};
  return known->votes;
}

void weir_note_votes(weir_widener *w, weir_parts mask, weir_votes votes) {
  if (!mask.at[0] || !(votes.every || votes.any)) return;
  record *known = WEIR_NEW(w->arena, record, 1);
  *known = (record){mask, votes};
  weir_map_put(w->arena, &w->votes, WEIR_KEY(mask.at[0]), known);
}

weir_value *weir_any_lane(weir_widener *w, weir_parts mask) {
  weir_value *known = weir_known_votes(w, mask).any;
  if (known) return known;
  weir_value *any = weir_fold_parts(w, &weir_llvm_or_op, mask);
  return weir_llvm_icmp_imm(w->b, WEIR_LLVM_NE, weir_mask_bits(w->b, any), 0);
}

weir_value *weir_every_lane(weir_widener *w, weir_parts mask) {
  if (!mask.at[0]) return NULL;
  weir_value *known = weir_known_votes(w, mask).every;
  return known ? known : weir_all_are_on(w->b, weir_fold_parts(w, &weir_llvm_and_op, mask));
}

// ---- Logic

static weir_value *join_if_known(weir_builder *b, const weir_op_def *def, weir_value *first,
                                 weir_value *second) {
  return first && second ? weir_llvm_binary(b, def, first, second) : NULL;
}

// Two masks that each have a lane may have none in common, unless one is the same in all lanes.
static weir_votes join(weir_builder *b, const weir_op_def *def, weir_votes first,
                       weir_votes second) {
  bool has_uniform = first.every == first.any || second.every == second.any;
  weir_votes votes = {0};
  if (has_uniform || def == &weir_llvm_and_op)
    votes.every = join_if_known(b, def, first.every, second.every);
  if (has_uniform || def == &weir_llvm_or_op)
    votes.any = join_if_known(b, def, first.any, second.any);
  return votes;
}

static weir_votes negate(weir_builder *b, weir_votes votes) {
  return (weir_votes){.every = votes.any ? weir_llvm_not(b, votes.any) : NULL,
                      .any = votes.every ? weir_llvm_not(b, votes.every) : NULL};
}

weir_parts weir_intersect(weir_widener *w, weir_parts first, weir_parts second) {
  if (!first.at[0]) return second;
  weir_parts both = {0};
  for_each_part(part, w) both.at[part] = weir_llvm_both(w->b, first.at[part], second.at[part]);
  weir_note_votes(
      w, both,
      join(w->b, &weir_llvm_and_op, weir_known_votes(w, first), weir_known_votes(w, second)));
  return both;
}

weir_parts weir_complement(weir_widener *w, weir_parts mask) {
  weir_parts others = {0};
  for_each_part(part, w) others.at[part] = weir_llvm_not(w->b, mask.at[part]);
  weir_note_votes(w, others, negate(w->b, weir_known_votes(w, mask)));
  return others;
}

// ---- Comparisons, in which at most one side has steps

static bool has_no_gaps(const weir_widener *w, weir_shape shape) {
  for (unsigned lane = 1; lane < w->gang.row_length; lane++)
    if (imaxabs(weir_step(shape, lane) - weir_step(shape, lane - 1)) > 1) return false;
  return true;
}

typedef struct ends {
  weir_value *least, *greatest;
} ends;

// A row that wraps around, without gaps, has both ends of its type.
static ends ends_of_row(weir_builder *b, const weir_wide *side, unsigned row, bool is_signed) {
  weir_value *base = side->bases.at[row];
  weir_interval steps = weir_step_range(side->shape);
  ends plain = {weir_llvm_add_imm(b, base, steps.low), weir_llvm_add_imm(b, base, steps.high)};
  unsigned width = weir_bit_width(side->type);
  if (weir_is_carry_free(side->shape, width)) return plain;
  int64_t top = (int64_t)weir_zero_extend(UINT64_MAX, width - is_signed);
  weir_value *wraps =
      weir_llvm_icmp(b, is_signed ? WEIR_LLVM_SLT : WEIR_LLVM_ULT, plain.greatest, plain.least);
  weir_value *least =
      weir_llvm_select(b, wraps, weir_llvm_int_like(b, base, is_signed ? ~top : 0), plain.least);
  return (ends){least,
                weir_llvm_select(b, wraps, weir_llvm_int_like(b, base, top), plain.greatest)};
}

static weir_votes test_order(weir_builder *b, weir_llvm_predicate predicate, const weir_wide *sides,
                             unsigned row) {
  bool is_signed = predicate == WEIR_LLVM_SLT || predicate == WEIR_LLVM_SLE ||
                   predicate == WEIR_LLVM_SGT || predicate == WEIR_LLVM_SGE;
  ends left = ends_of_row(b, &sides[0], row, is_signed);
  ends right = ends_of_row(b, &sides[1], row, is_signed);
  weir_value *at_top = weir_llvm_icmp(b, predicate, left.greatest, right.least);
  weir_value *at_bottom = weir_llvm_icmp(b, predicate, left.least, right.greatest);
  bool is_less = predicate == WEIR_LLVM_SLT || predicate == WEIR_LLVM_SLE ||
                 predicate == WEIR_LLVM_ULT || predicate == WEIR_LLVM_ULE;
  return is_less ? (weir_votes){at_top, at_bottom} : (weir_votes){at_bottom, at_top};
}

static weir_votes test_equality(weir_builder *b, weir_llvm_predicate predicate,
                                const weir_wide *sides, unsigned row) {
  size_t subject = !sides[0].shape.steps;
  weir_interval steps = weir_step_range(sides[subject].shape);
  weir_value *first = weir_llvm_add_imm(b, sides[subject].bases.at[row], steps.low);
  weir_value *distance = weir_llvm_sub(b, sides[!subject].bases.at[row], first);
  weir_value *occurs = weir_llvm_icmp_imm(b, WEIR_LLVM_ULE, distance, steps.high - steps.low);
  weir_votes equal = {.every = steps.high == steps.low ? occurs : NULL, .any = occurs};
  return predicate == WEIR_LLVM_EQ ? equal : negate(b, equal);
}

static weir_votes compare(weir_widener *w, weir_llvm_predicate predicate, const weir_wide *sides) {
  bool is_order = predicate != WEIR_LLVM_EQ && predicate != WEIR_LLVM_NE;
  unsigned width = weir_bit_width(sides[0].type);
  if ((sides[0].shape.steps && sides[1].shape.steps) || width < 16 || width > 64)
    return (weir_votes){0};
  for (size_t i = 0; i < 2; i++) {
    weir_shape shape = sides[i].shape;
    if (shape.kind == WEIR_VARYING || shape.is_speculative ||
        !(has_no_gaps(w, shape) || (is_order && weir_is_carry_free(shape, width))))
      return (weir_votes){0};
  }
  weir_votes votes = {0};
  for_each_row (row, w) {
    weir_votes more = (is_order ? test_order : test_equality)(w->b, predicate, sides, row);
    votes.every =
        row ? join_if_known(w->b, &weir_llvm_and_op, votes.every, more.every) : more.every;
    votes.any = row ? join_if_known(w->b, &weir_llvm_or_op, votes.any, more.any) : more.any;
  }
  return votes;
}

// ---- Ops

static weir_votes votes_of(const weir_widener *w, const weir_wide *condition) {
  if (condition->shape.kind != WEIR_UNIFORM) return weir_known_votes(w, condition->parts);
  return (weir_votes){condition->bases.at[0], condition->bases.at[0]};
}

weir_votes weir_derive_votes(weir_widener *w, const weir_op *op, const weir_wide *operands) {
  int64_t constant;
  if (weir_op_is(op, &weir_llvm_icmp_op)) return compare(w, weir_llvm_icmp_predicate(op), operands);
  if (weir_op_is(op, &weir_llvm_and_op) || weir_op_is(op, &weir_llvm_or_op))
    return join(w->b, weir_op_def_of(op), votes_of(w, &operands[0]), votes_of(w, &operands[1]));
  if (weir_op_is(op, &weir_llvm_xor_op) && weir_value_is_int(weir_op_operand(op, 1), &constant) &&
      constant)
    return negate(w->b, votes_of(w, &operands[0]));
  return (weir_votes){0};
}
