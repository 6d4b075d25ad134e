// Each fact about a value follows from those about its operands. The only values that a loop
// carries and that anything is known of are its counters.
#include "analysis/offsets.h"
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_kernel.h>

// Nothing is known of what lies deeper in an expression, which bounds the recursion.
enum { DEEPEST_OPERAND = 64 };

struct weir_offsets {
  weir_arena *arena;
  const weir_schedule *schedule;
  int64_t lane_count; // The invocations, rounded up to whole gangs, at first of any size.
  weir_id_map forms, low_zeros, intervals;
};

static void *start_offsets(weir_op *kernel, weir_arena *arena) {
  weir_offsets *offsets = WEIR_NEW(arena, weir_offsets, 1);
  offsets->arena = arena;
  offsets->lane_count =
      (int64_t)weir_align_up((uint64_t)weir_simt_invocations(kernel), WEIR_MAX_LANES);
  return offsets;
}

const weir_analysis_def weir_offsets_analysis = {.name = "offsets", .compute = start_offsets};

weir_offsets *weir_offsets_of(weir_pass *pass, const weir_schedule *schedule) {
  weir_offsets *offsets = weir_pass_analysis(pass, &weir_offsets_analysis, pass->root);
  offsets->schedule = schedule;
  return offsets;
}

void weir_forget_offsets(weir_offsets *offsets) {
  offsets->forms = offsets->low_zeros = offsets->intervals = (weir_id_map){0};
}

void weir_settle_lanes(weir_offsets *offsets, int64_t lane_count) {
  offsets->lane_count = lane_count;
  offsets->intervals = (weir_id_map){0};
}

static void remember(weir_offsets *offsets, weir_id_map *table, const weir_value *value,
                     const void *fact, size_t size) {
  weir_id_map_put(offsets->arena, table, weir_value_id(value),
                  weir_arena_copy(offsets->arena, fact, 1, size));
}

static unsigned width_of(const weir_value *value) { return weir_bit_width(weir_value_type(value)); }

// Whether the op's second operand is a constant amount that it is defined for.
static bool has_shift_amount(const weir_op *op, uint64_t *amount) {
  return weir_value_is_uint(weir_op_operand(op, 1), amount) &&
         *amount < width_of(weir_op_operand(op, 0));
}

// ---- Counters: for (i = start; ...; i += step)

typedef struct counter {
  const weir_node *header;
  weir_value *start, *step;
} counter;

static bool find_counter(const weir_offsets *offsets, const weir_value *value, counter *found) {
  const weir_node *header = weir_defining_node(offsets->schedule, value);
  weir_edge *entry, *back_edge;
  if (weir_value_op(value) || !weir_is_header(header) ||
      !weir_find_loop_edges(offsets->schedule, header->loop, &entry, &back_edge))
    return false;
  const weir_op *sum = weir_value_op(weir_passed_by(back_edge).at[weir_value_index(value)]);
  if (!weir_op_is(sum, &weir_llvm_add_op) || weir_op_operand(sum, 0) != value) return false;
  *found =
      (counter){header, weir_passed_by(entry).at[weir_value_index(value)], weir_op_operand(sum, 1)};
  return true;
}

bool weir_find_count(const weir_offsets *offsets, const weir_simt_loop *loop, weir_count *found) {
  const weir_node *tester = loop->header, *next = weir_node_target(offsets->schedule, tester, 0);
  // The header may only name the construct.
  if (weir_target_count(tester) == 1 && next->block && next->loop == loop && next->edge_count == 1)
    tester = next;
  const weir_op *branch = weir_block_last_op(tester->block);
  if (!weir_op_is(branch, &weir_llvm_cond_br_op) ||
      weir_is_in_loop(weir_node_target(offsets->schedule, tester, 1), loop))
    return false;
  const weir_op *test = weir_value_op(weir_op_operand(branch, 0));
  counter c;
  if (!weir_op_is(test, &weir_llvm_icmp_op) ||
      !find_counter(offsets, weir_op_operand(test, 0), &c) || c.header != loop->header)
    return false;
  weir_llvm_predicate predicate = weir_llvm_icmp_predicate(test);
  *found =
      (weir_count){tester, weir_op_operand(test, 0), c.start, c.step, weir_op_operand(test, 1)};
  return predicate == WEIR_LLVM_ULT || predicate == WEIR_LLVM_SLT;
}

// ---- Linear forms

static weir_linear_form single_term(weir_value *value) {
  return (weir_linear_form){.terms = {{.value = value, .scale = 1}}, .count = 1, .root = value};
}

static bool comes_before(const weir_offsets *offsets, const weir_value *a, const weir_value *b) {
  uint32_t first = weir_defining_node(offsets->schedule, a)->position;
  uint32_t second = weir_defining_node(offsets->schedule, b)->position;
  return first != second ? first < second : weir_value_id(a) < weir_value_id(b);
}

// Adds `factor` times `added`. False if that makes too many terms.
static bool accumulate(const weir_offsets *offsets, weir_linear_form *sum,
                       const weir_linear_form *added, uint64_t factor, unsigned width) {
  sum->constant =
      weir_sign_extend((uint64_t)sum->constant + factor * (uint64_t)added->constant, width);
  for (size_t i = 0; i < added->count; i++) {
    weir_term term = added->terms[i], *at = sum->terms, *end = at + sum->count;
    while (at < end && comes_before(offsets, at->value, term.value)) at++;
    bool is_new = at == end || at->value != term.value;
    term.scale =
        weir_sign_extend(factor * (uint64_t)term.scale + (is_new ? 0 : (uint64_t)at->scale), width);
    const weir_term *rest = is_new ? at : at + 1;
    sum->count = sum->count + (term.scale != 0) - !is_new;
    if (sum->count > WEIR_MAX_TERMS) return false;
    memmove(at + (term.scale != 0), rest, (size_t)(end - rest) * sizeof *at);
    if (term.scale) *at = term;
  }
  return true;
}

static weir_linear_form form_at(weir_offsets *offsets, weir_value *value, const weir_op *user,
                                unsigned depth);

static weir_linear_form derive_form(weir_offsets *offsets, weir_value *value, unsigned depth) {
  const weir_op *op = weir_value_op(value);
  weir_linear_form opaque = single_term(value), form = {0};
  bool is_signed = weir_op_is(op, &weir_llvm_sext_op);
  if (is_signed || weir_op_is(op, &weir_llvm_zext_op)) {
    weir_value *index = weir_op_operand(op, 0);
    if (width_of(index) > 1 && width_of(index) <= 32)
      opaque.terms[0] = (weir_term){value, 1, index, is_signed};
    return opaque;
  }

  // As `factors[0]` times the first operand, plus `factors[1]` times the second.
  uint64_t factors[2] = {1, 0}, amount;
  if (weir_op_is(op, &weir_llvm_add_op)) factors[1] = 1;
  else if (weir_op_is(op, &weir_llvm_sub_op)) factors[1] = UINT64_MAX;
  else if (weir_op_is(op, &weir_llvm_shl_op) && has_shift_amount(op, &amount))
    factors[0] <<= amount;
  else if (!weir_op_is(op, &weir_llvm_mul_op) ||
           !weir_value_is_uint(weir_op_operand(op, 1), &factors[0]))
    return opaque;
  size_t variable_operands = 0;
  for (size_t i = 0; i < 2 && factors[i]; i++) {
    weir_linear_form operand = form_at(offsets, weir_op_operand(op, i), op, depth + 1);
    if (!accumulate(offsets, &form, &operand, factors[i], width_of(value))) return opaque;
    if (operand.count)
      form.root = ++variable_operands == 1 && factors[i] == 1 ? operand.root : NULL;
  }
  if (!form.count) form.root = NULL;
  else if (!form.constant) form.root = value;
  return form;
}

static weir_linear_form form_at(weir_offsets *offsets, weir_value *value, const weir_op *user,
                                unsigned depth) {
  int64_t number;
  if (weir_value_is_int(value, &number)) return (weir_linear_form){.constant = number};
  if (weir_outlives_loop(offsets->schedule, value, user)) return single_term(value);
  const weir_linear_form *known = weir_id_map_get(&offsets->forms, weir_value_id(value));
  if (known) return *known;
  weir_linear_form form =
      depth < DEEPEST_OPERAND ? derive_form(offsets, value, depth) : single_term(value);
  remember(offsets, &offsets->forms, value, &form, sizeof form);
  return form;
}

weir_linear_form weir_linear_form_at(weir_offsets *offsets, weir_value *value,
                                     const weir_op *user) {
  return form_at(offsets, value, user, 0);
}

weir_value *weir_build_root(weir_builder *b, const weir_linear_form *form) {
  weir_value *sum = form->root;
  for (size_t i = 0; !form->root && i < form->count; i++) {
    weir_value *term = weir_llvm_mul_imm(b, form->terms[i].value, form->terms[i].scale);
    sum = sum ? weir_llvm_add(b, sum, term) : term;
  }
  return sum;
}

weir_value *weir_find_stride(weir_offsets *offsets, weir_value *value, const weir_op *user,
                             int64_t *scale) {
  const weir_simt_loop *loop = weir_node_of(offsets->schedule, weir_op_block(user))->loop;
  weir_linear_form form = weir_linear_form_at(offsets, value, user);
  for (size_t i = 0; loop && i < form.count; i++) {
    weir_term term = form.terms[i];
    weir_value *stride = term.index ? weir_find_stride(offsets, term.index, user, scale) : NULL;
    counter c;
    if (find_counter(offsets, term.value, &c) && c.header == loop->header &&
        !weir_value_constant(c.step) && !weir_is_defined_in(offsets->schedule, c.step, loop))
      stride = c.step;
    if (!stride) continue;
    *scale = (int64_t)((uint64_t)*scale * (uint64_t)term.scale);
    return stride;
  }
  return NULL;
}

// ---- Known bits

static bool is_any_of(const weir_op *op, weir_op_defs defs) {
  for (size_t i = 0; i < defs.count; i++)
    if (weir_op_is(op, defs.at[i])) return true;
  return false;
}
#define IS_ANY_OF(op, ...) is_any_of(op, (weir_op_defs)WEIR_OPS(__VA_ARGS__))

unsigned weir_low_zeros_after(const weir_op *op, const unsigned operands[3]) {
  unsigned x = operands[0], y = operands[1];
  uint64_t amount;
  if (IS_ANY_OF(op, &weir_llvm_add_op, &weir_llvm_sub_op, &weir_llvm_or_op, &weir_llvm_xor_op,
                &weir_llvm_smin_op, &weir_llvm_smax_op, &weir_llvm_umin_op, &weir_llvm_umax_op,
                &weir_llvm_urem_op, &weir_llvm_srem_op))
    return WEIR_MIN(x, y);
  if (IS_ANY_OF(op, &weir_llvm_sext_op, &weir_llvm_zext_op, &weir_llvm_trunc_op)) return x;
  if (weir_op_is(op, &weir_llvm_mul_op)) return WEIR_MIN(x + y, 64U);
  if (weir_op_is(op, &weir_llvm_and_op)) return WEIR_MAX(x, y);
  if (weir_op_is(op, &weir_llvm_select_op)) return WEIR_MIN(y, operands[2]);
  if (weir_op_is(op, &weir_llvm_shl_op))
    return has_shift_amount(op, &amount) ? WEIR_MIN(x + (unsigned)amount, 64U) : x;
  if (IS_ANY_OF(op, &weir_llvm_lshr_op, &weir_llvm_ashr_op) && has_shift_amount(op, &amount))
    return x > amount ? x - (unsigned)amount : 0;
  if (IS_ANY_OF(op, &weir_llvm_udiv_op, &weir_llvm_sdiv_op) &&
      weir_value_is_uint(weir_op_operand(op, 1), &amount) && weir_is_power_of_two(amount))
    return x > y ? x - y : 0;
  return 0;
}

static unsigned low_zeros_of(weir_offsets *offsets, const weir_value *value, unsigned depth) {
  int64_t number;
  if (weir_value_is_int(value, &number)) return weir_low_zeros_in(number);
  const weir_op *op = weir_value_op(value);
  if (!weir_op_has_trait(op, WEIR_PURE) || depth == DEEPEST_OPERAND) return 0;
  const unsigned *known = weir_id_map_get(&offsets->low_zeros, weir_value_id(value));
  if (known) return *known;
  unsigned operands[3] = {0};
  for (size_t i = 0; i < WEIR_MIN(weir_op_operands(op).count, WEIR_COUNT_OF(operands)); i++)
    operands[i] = low_zeros_of(offsets, weir_op_operand(op, i), depth + 1);
  unsigned zeros = weir_low_zeros_after(op, operands);
  remember(offsets, &offsets->low_zeros, value, &zeros, sizeof zeros);
  return zeros;
}

unsigned weir_low_zeros_of(weir_offsets *offsets, const weir_value *value) {
  return low_zeros_of(offsets, value, 0);
}

// ---- Ranges

// Operands within this cannot overflow 64 bits when added or multiplied.
#define TAME (INT64_C(1) << 31)
#define ANYTHING ((weir_interval){INT64_MIN, INT64_MAX})

static bool is_tame(weir_interval x) { return x.low >= -TAME && x.high <= TAME; }

static int64_t greatest_of(const weir_value *value) {
  return (int64_t)weir_zero_extend(UINT64_MAX, width_of(value) - 1);
}

static weir_interval product_of(weir_interval x, weir_interval y) {
  int64_t a = x.low * y.low, b = x.low * y.high, c = x.high * y.low, d = x.high * y.high;
  return (weir_interval){WEIR_MIN(WEIR_MIN(a, b), WEIR_MIN(c, d)),
                         WEIR_MAX(WEIR_MAX(a, b), WEIR_MAX(c, d))};
}

static weir_interval interval_after(const weir_op *op, weir_interval x, weir_interval y) {
  if (IS_ANY_OF(op, &weir_llvm_and_op, &weir_llvm_umin_op) && (x.low >= 0 || y.low >= 0))
    return (weir_interval){
        0, WEIR_MIN(x.low >= 0 ? x.high : INT64_MAX, y.low >= 0 ? y.high : INT64_MAX)};
  if (y.low > 0 &&
      (weir_op_is(op, &weir_llvm_urem_op) || (weir_op_is(op, &weir_llvm_srem_op) && x.low >= 0)))
    return (weir_interval){0, y.high - 1};
  if (weir_op_is(op, &weir_llvm_smin_op))
    return (weir_interval){WEIR_MIN(x.low, y.low), WEIR_MIN(x.high, y.high)};
  if (weir_op_is(op, &weir_llvm_smax_op))
    return (weir_interval){WEIR_MAX(x.low, y.low), WEIR_MAX(x.high, y.high)};

  if (!is_tame(x) || !is_tame(y)) return ANYTHING;
  if (weir_op_is(op, &weir_llvm_add_op)) return (weir_interval){x.low + y.low, x.high + y.high};
  if (weir_op_is(op, &weir_llvm_sub_op)) return (weir_interval){x.low - y.high, x.high - y.low};
  if (weir_op_is(op, &weir_llvm_mul_op)) return product_of(x, y);
  if (IS_ANY_OF(op, &weir_llvm_udiv_op, &weir_llvm_sdiv_op) && x.low >= 0 && y.low > 0)
    return (weir_interval){x.low / y.high, x.high / y.low};

  if (y.low != y.high || y.low < 0 || y.low > 30) return ANYTHING;
  if (weir_op_is(op, &weir_llvm_shl_op))
    return product_of(x, (weir_interval){1 << y.low, 1 << y.low});
  if (weir_op_is(op, &weir_llvm_ashr_op) || (weir_op_is(op, &weir_llvm_lshr_op) && x.low >= 0))
    return (weir_interval){x.low >> y.low, x.high >> y.low};
  return ANYTHING;
}

static weir_interval interval_of(weir_offsets *offsets, const weir_value *value, unsigned depth);

// for (i = start; i < limit; i += step), with a constant limit and step. A lane that has left goes
// on counting for as long as the one that started lowest. Only the test sees the last step.
static weir_interval counter_interval(weir_offsets *offsets, const weir_value *value,
                                      const weir_op *user, unsigned depth) {
  const weir_node *header = weir_defining_node(offsets->schedule, value);
  weir_count c;
  int64_t step, limit;
  if (!weir_is_header(header) || !weir_find_count(offsets, header->loop, &c) ||
      c.counter != value || !weir_value_is_int(c.limit, &limit) || limit < 0 || limit >= TAME ||
      !weir_value_is_int(c.step, &step) || step <= 0 || step > TAME)
    return ANYTHING;
  weir_interval start = interval_of(offsets, c.start, depth + 1);
  if (start.low < 0 || !is_tame(start)) return ANYTHING;
  int64_t steps = limit > start.low ? (limit - start.low + step - 1) / step : 0;
  weir_interval whole = {start.low, start.high + steps * step};
  const weir_node *place = user ? weir_node_of(offsets->schedule, weir_op_block(user)) : NULL;
  bool is_in_body = place && steps && place->position > c.tester->position &&
                    weir_is_in_loop(place, header->loop);
  if (whole.high > greatest_of(value)) return ANYTHING;
  return (weir_interval){whole.low, whole.high - (is_in_body ? step : 0)};
}

static weir_interval operand_interval(weir_offsets *offsets, const weir_op *op, size_t index,
                                      unsigned depth) {
  const weir_value *operand = weir_op_operand(op, index);
  weir_interval anywhere = interval_of(offsets, operand, depth + 1);
  if (weir_value_op(operand) || !is_tame(anywhere) || depth == DEEPEST_OPERAND) return anywhere;
  return (weir_interval){
      anywhere.low, WEIR_MIN(anywhere.high, counter_interval(offsets, operand, op, depth).high)};
}

// As if nothing wrapped.
static weir_interval derive_interval(weir_offsets *offsets, const weir_value *value,
                                     unsigned depth) {
  const weir_op *op = weir_value_op(value);
  if (!op) return counter_interval(offsets, value, NULL, depth);
  if (weir_op_is(op, &weir_simt_local_index_op)) return (weir_interval){0, offsets->lane_count - 1};
  weir_values operands = weir_op_operands(op);
  if (!operands.count || !weir_is_index_type(weir_value_type(operands.at[0]))) return ANYTHING;
  weir_interval x = operand_interval(offsets, op, 0, depth);
  if (IS_ANY_OF(op, &weir_llvm_sext_op, &weir_llvm_trunc_op) ||
      (weir_op_is(op, &weir_llvm_zext_op) && x.low >= 0))
    return x;
  if (operands.count != 2) return ANYTHING;
  return interval_after(op, x, operand_interval(offsets, op, 1, depth));
}

static weir_interval interval_of(weir_offsets *offsets, const weir_value *value, unsigned depth) {
  int64_t number;
  if (!weir_is_index_type(weir_value_type(value))) return ANYTHING;
  if (weir_value_is_int(value, &number)) return (weir_interval){number, number};
  const weir_interval *known = weir_id_map_get(&offsets->intervals, weir_value_id(value));
  if (known) return *known;
  int64_t greatest = greatest_of(value);
  weir_interval interval =
      depth < DEEPEST_OPERAND ? derive_interval(offsets, value, depth) : ANYTHING;
  if (interval.low < ~greatest || interval.high > greatest)
    interval = (weir_interval){~greatest, greatest};
  remember(offsets, &offsets->intervals, value, &interval, sizeof interval);
  return interval;
}

weir_interval weir_interval_of(weir_offsets *offsets, const weir_value *value) {
  return interval_of(offsets, value, 0);
}
