// The simt-vary-undefined pass. Every value that SPIR-V leaves undefined becomes chosen bits, so
// that runs with different bits show which results depend on one.
//
// A write that a correct rewrite could send anywhere is recorded as out of range instead.
// Roundings are varied as in Parker's "Monte Carlo arithmetic" (1997).
#include "report.h"
#include <math.h>
#include <weir/control_flow.h>
#include <weir/internal/simt_experiment.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

/// Index arithmetic in 32 bits can wrap an offset from this far out back into a buffer.
#define WRAPPING_OFFSET (INT64_C(1) << 31)

// ---- Each of these builds the condition under which the op's result is undefined.

static weir_value *always(weir_builder *b, const weir_op *op) {
  (void)op;
  return weir_llvm_constant_int(b, weir_int_type(b, 1), 1);
}

static weir_value *divides_by_zero(weir_builder *b, const weir_op *op) {
  return weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_op_operand(op, 1), 0);
}

static weir_value *divides_badly(weir_builder *b, const weir_op *op) {
  weir_value *dividend = weir_op_operand(op, 0);
  unsigned width = WEIR_MIN(weir_bit_width(weir_value_type(dividend)), 64U);
  weir_value *is_least = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, dividend,
                                            weir_sign_extend(UINT64_C(1) << (width - 1), width));
  weir_value *negates = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_op_operand(op, 1), -1);
  weir_value *overflows = weir_llvm_and(b, is_least, negates);
  return weir_llvm_or(b, overflows, divides_by_zero(b, op));
}

static weir_value *shifts_too_far(weir_builder *b, const weir_op *op) {
  weir_value *amount = weir_op_operand(op, 1);
  return weir_llvm_icmp_imm(b, WEIR_LLVM_UGE, amount, weir_bit_width(weir_value_type(amount)));
}

static weir_value *does_not_fit(weir_builder *b, const weir_op *op) {
  bool is_signed = weir_op_is(op, &weir_llvm_fptosi_op);
  double end = ldexp(1, (int)weir_bit_width(weir_value_type(weir_op_result(op, 0))) - is_signed);
  weir_value *value = weir_op_operand(op, 0);
  weir_value *low = weir_llvm_constant_float(b, weir_value_type(value), is_signed ? -end - 1 : -1);
  weir_value *high = weir_llvm_constant_float(b, weir_value_type(value), end);
  weir_value *is_below = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_ULE, value, low);
  return weir_llvm_or(b, is_below, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UGE, value, high));
}

static weir_value *is_negative(weir_builder *b, const weir_op *op) {
  return weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, weir_op_operand(op, 0), 0);
}

static weir_value *is_not_positive(weir_builder *b, const weir_op *op) {
  return weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLE, weir_op_operand(op, 0), 0);
}

static weir_value *has_no_power(weir_builder *b, const weir_op *op) {
  weir_value *exponent_is_low =
      weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLE, weir_op_operand(op, 1), 0);
  weir_value *has_pole = weir_llvm_and(b, exponent_is_low, is_not_positive(b, op));
  return weir_llvm_or(b, has_pole, is_negative(b, op));
}

static weir_value *reads_inactive_lane(weir_builder *b, const weir_op *op) {
  weir_value *active = weir_simt_whole_ballot(b, always(b, op));
  weir_value *lane = weir_llvm_and_imm(b, weir_op_operand(op, 1), weir_simt_subgroup_size(op) - 1);
  active = weir_llvm_lshr(b, active, weir_llvm_resize(b, weir_value_type(active), lane, false));
  return weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_llvm_and_imm(b, active, 1), 0);
}

static const struct {
  const weir_op_def *op;
  weir_value *(*is_undefined)(weir_builder *b, const weir_op *op);
} partial_ops[] = {
    {&weir_llvm_undef_op, always},         {&weir_llvm_poison_op, always},
    {&weir_llvm_udiv_op, divides_by_zero}, {&weir_llvm_urem_op, divides_by_zero},
    {&weir_llvm_sdiv_op, divides_badly},   {&weir_llvm_srem_op, divides_badly},
    {&weir_llvm_shl_op, shifts_too_far},   {&weir_llvm_lshr_op, shifts_too_far},
    {&weir_llvm_ashr_op, shifts_too_far},  {&weir_llvm_fptosi_op, does_not_fit},
    {&weir_llvm_fptoui_op, does_not_fit},  {&weir_simt_shuffle_op, reads_inactive_lane},
    {&weir_llvm_sqrt_op, is_negative},     {&weir_llvm_pow_op, has_no_power},
    {&weir_llvm_log_op, is_not_positive},  {&weir_llvm_log2_op, is_not_positive},
};

// ---- Choosing a result

typedef struct varier {
  weir_reporter reporter;
  bool is_thorough, records_writes;
  int64_t fixed_bits;
  /// From the weir_simt_variation. All are NULL if the bits are fixed.
  weir_value *bits, *stride, *undefined, *rounding, *non_finite;
  uint64_t op_count;
} varier;

static weir_value *read_variation(weir_builder *b, const weir_op *report, size_t member,
                                  unsigned width) {
  size_t offset = offsetof(weir_simt_experiment, variation) + member;
  weir_value *word = weir_simt_load(b, weir_int_type(b, width), weir_op_result(report, 0),
                                    weir_llvm_i64(b, (int64_t)offset), weir_op_result(report, 1));
  return width == 8 ? weir_llvm_icmp_imm(b, WEIR_LLVM_NE, word, 0) : word;
}

static weir_status read_variations(varier *v, weir_op *first) {
  weir_builder b = weir_builder_before(first);
  const weir_op *report = weir_simt_resource(&b, v->reporter.report_slot);
  v->bits = read_variation(&b, report, offsetof(weir_simt_variation, bits), 64);
  v->stride = read_variation(&b, report, offsetof(weir_simt_variation, stride), 64);
  v->undefined = read_variation(&b, report, offsetof(weir_simt_variation, undefined), 8);
  v->rounding = read_variation(&b, report, offsetof(weir_simt_variation, rounding), 8);
  v->non_finite = read_variation(&b, report, offsetof(weir_simt_variation, non_finite), 8);
  return b.status;
}

static weir_value *chosen_bits(weir_builder *b, varier *v, const weir_type *type) {
  if (!v->bits) return weir_llvm_constant(b, type, weir_bits_attr(type, WEIR_INTS(v->fixed_bits)));
  weir_value *shift = weir_llvm_mul_imm(b, v->stride, (int64_t)weir_hash_mix(1, ++v->op_count));
  weir_value *bits = weir_llvm_to_width(b, weir_bit_width(type), weir_llvm_add(b, v->bits, shift));
  return weir_llvm_reinterpret(b, type, bits);
}

/// `in_force` may be NULL, for always.
static weir_value *choose_if(weir_builder *b, weir_value *in_force, weir_value *condition,
                             weir_value *chosen, weir_value *otherwise) {
  return weir_llvm_select(b, weir_llvm_both(b, in_force, condition), chosen, otherwise);
}

// ---- Floats

static bool is_float(const weir_value *value) { return weir_is_float(weir_value_type(value)); }

/// As opposed to moving their bits.
static bool computes_with_floats(const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  return (weir_op_has_trait(op, WEIR_PURE) || weir_is_subgroup_op(op)) && operands.count &&
         is_float(operands.at[0]) && !weir_op_is(op, &weir_llvm_bitcast_op) &&
         !weir_op_is(op, &weir_llvm_freeze_op) && !weir_op_is(op, &weir_simt_shuffle_op);
}

static weir_value *differs(weir_builder *b, weir_value *x, weir_value *y) {
  return weir_llvm_fcmp(b, WEIR_LLVM_FCMP_ONE, x, y);
}

static weir_value *sum_is_inexact(weir_builder *b, weir_value *sum, weir_value *x, weir_value *y) {
  weir_value *loses_y = differs(b, weir_llvm_fsub(b, sum, x), y);
  return weir_llvm_or(b, loses_y, differs(b, weir_llvm_fsub(b, sum, y), x));
}

static weir_value *product_is_inexact(weir_builder *b, weir_value *product, weir_value *x,
                                      weir_value *y) {
  weir_value *error = weir_llvm_fma(b, x, y, weir_llvm_fneg(b, product));
  return weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_ONE, error, 0);
}

/// Builds the condition under which a device may round `result` otherwise; NULL if none may.
static weir_value *may_round_otherwise(weir_builder *b, const weir_op *op, weir_value *result) {
  static const weir_op_def *const approximate[] = {
      &weir_llvm_fdiv_op, &weir_llvm_sqrt_op, &weir_llvm_pow_op,
      &weir_llvm_exp_op,  &weir_llvm_exp2_op, &weir_llvm_log_op,
      &weir_llvm_log2_op, &weir_llvm_sin_op,  &weir_llvm_cos_op};
  for (size_t i = 0; i < WEIR_COUNT_OF(approximate); i++)
    if (weir_op_is(op, approximate[i])) return always(b, op);
  if (!(weir_llvm_fastmath(op) & WEIR_LLVM_CONTRACT) || weir_op_operands(op).count != 2)
    return NULL;
  weir_value *x = weir_op_operand(op, 0), *y = weir_op_operand(op, 1);
  if (weir_op_is(op, &weir_llvm_fmul_op)) return product_is_inexact(b, result, x, y);
  return sum_is_inexact(b, result, x,
                        weir_op_is(op, &weir_llvm_fsub_op) ? weir_llvm_fneg(b, y) : y);
}

/// By up to two units in the last place.
static weir_value *nudge(weir_builder *b, varier *v, weir_value *x) {
  const weir_type *type = weir_value_type(x);
  weir_value *random = weir_llvm_ashr_imm(b, chosen_bits(b, v, weir_int_type(b, 64)), 56);
  weir_value *steps = weir_llvm_sitofp(b, type, weir_llvm_to_width(b, 32, random));
  steps = weir_llvm_fmul_imm(b, steps, 1.0 / 64);
  double unit = ldexp(1, -weir_float_limits_of(type).fraction_bits);
  return weir_llvm_fmul(b, x, weir_llvm_fadd_imm(b, weir_llvm_fmul_imm(b, steps, unit), 1));
}

static weir_value *is_not_finite(weir_builder *b, weir_value *x) {
  return weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_UEQ, weir_llvm_fabs(b, x), INFINITY);
}

/// For an op that may assume finite numbers and ignore the sign of zero.
static weir_value *vary_special(weir_builder *b, varier *v, const weir_op *op, weir_value *result) {
  weir_value *chosen = chosen_bits(b, v, weir_value_type(result));
  weir_value *is_special = is_not_finite(b, is_float(result) ? result : weir_op_operand(op, 0));
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (is_float(operands.at[i]))
      is_special = weir_llvm_or(b, is_special, is_not_finite(b, operands.at[i]));
  if (is_float(result))
    result = choose_if(b, v->undefined, weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OEQ, result, 0),
                       weir_llvm_copysign(b, result, chosen), result);
  return choose_if(b, v->non_finite, is_special, chosen, result);
}

/// A computed NaN stays one, but its sign and payload are undefined, and a bitcast can see them.
static weir_value *vary_nan(weir_builder *b, varier *v, weir_value *result) {
  const weir_type *type = weir_value_type(result);
  weir_value *bits = weir_llvm_bits_of(b, chosen_bits(b, v, type));
  bits = weir_llvm_or_imm(b, bits, (int64_t)weir_float_to_bits(weir_float_type_format(type), NAN));
  return choose_if(b, v->undefined, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UNO, result, result),
                   weir_llvm_bitcast(b, type, bits), result);
}

static weir_value *vary_float(weir_builder *b, varier *v, const weir_op *op, weir_value *result) {
  weir_value *is_inexact = v->bits && is_float(result) ? may_round_otherwise(b, op, result) : NULL;
  if (is_inexact) result = choose_if(b, v->rounding, is_inexact, nudge(b, v, result), result);
  if (is_float(result)) result = vary_nan(b, v, result);
  return v->bits && weir_has_tag(op, WEIR_FINITE_TAG) ? vary_special(b, v, op, result) : result;
}

/// So that the product can be rounded or not.
static weir_status unfuse(weir_op *op) {
  weir_builder b = weir_builder_before(op);
  weir_value *product = weir_llvm_fmul(&b, weir_op_operand(op, 0), weir_op_operand(op, 1));
  weir_value *sum = weir_llvm_fadd(&b, product, weir_op_operand(op, 2));
  if (b.status) return b.status;
  weir_llvm_fmul_set_fastmath_flags(weir_value_op(product), WEIR_LLVM_CONTRACT);
  weir_llvm_fadd_set_fastmath_flags(weir_value_op(sum), WEIR_LLVM_CONTRACT);
  return weir_replace(&b, op, sum);
}

// ---- Memory

static void record_wild_write(weir_builder *b, weir_reporter *reporter, const weir_op *op,
                              weir_value *is_wild) {
  weir_memory_operands access = weir_memory_operands_of(op);
  if (!weir_op_is(weir_value_op(access.base), &weir_simt_allocate_op)) {
    weir_value *biased =
        weir_llvm_add(b, access.offset, weir_llvm_int_like(b, access.offset, WRAPPING_OFFSET));
    is_wild = weir_llvm_and(b, is_wild,
                            weir_llvm_icmp_imm(b, WEIR_LLVM_UGE, biased, 2 * WRAPPING_OFFSET));
  }
  const weir_type *i32 = weir_int_type(b, 32);
  uint32_t number =
      weir_reporter_add_site(reporter, weir_access_kind(op), b->location, weir_str(""));
  weir_value *site = weir_llvm_constant_int(b, i32, number);
  site = weir_llvm_select(b, is_wild, site, weir_llvm_int_like(b, site, 0));
  weir_reporter_record(b, reporter, offsetof(weir_simt_report, out_of_range),
                       (weir_event_values){.site = site});
}

static bool is_unset_variable(const weir_op *op, weir_simt_space space) {
  return weir_op_is(op, &weir_simt_allocate_op) && weir_simt_allocate_space(op) == space &&
         weir_has_tag(op, WEIR_UNSET_TAG);
}

/// Whether it is a variable with no initializer, whose every use loads or stores a number.
static bool can_scramble(const weir_op *allocation) {
  if (!is_unset_variable(allocation, WEIR_SIMT_PRIVATE)) return false;
  weir_for_each_use (use, weir_op_result(allocation, 0)) {
    const weir_op *user = weir_use_op(use);
    if (!(weir_op_is(user, &weir_simt_load_op) || weir_op_is(user, &weir_simt_store_op)) ||
        !weir_bit_width(weir_accessed_type(user)))
      return false;
  }
  return true;
}

/// Memory starts zeroed. If each byte is flipped on its way in and out, it seems to start
/// otherwise.
static weir_value *scramble(weir_builder *b, const varier *v, weir_value *x) {
  weir_value *byte = weir_llvm_and_imm(b, v->bits, UINT8_MAX);
  byte = weir_llvm_select(b, v->undefined, byte, weir_llvm_i64(b, 0));
  weir_value *key = weir_llvm_mul_imm(b, byte, (int64_t)(UINT64_MAX / UINT8_MAX));
  key = weir_llvm_to_width(b, weir_bit_width(weir_value_type(x)), key);
  return weir_llvm_reinterpret(b, weir_value_type(x),
                               weir_llvm_xor(b, weir_llvm_bits_of(b, x), key));
}

static void fill(weir_builder *b, const varier *v, const weir_op *allocation) {
  weir_value *size = weir_llvm_i64(b, weir_simt_allocate_size(allocation));
  weir_loop_bounds bounds = {.lower = weir_llvm_to_width(b, 64, weir_simt_local_index(b))};
  bounds.upper = weir_llvm_select(b, v->undefined, size, weir_llvm_i64(b, 0));
  bounds.step = weir_llvm_i64(b, weir_simt_invocations(weir_op_parent(allocation)));
  weir_structure loop = weir_for_begin(b, &weir_llvm_dialect, bounds, WEIR_NO_VALUES);
  weir_simt_store(b, weir_llvm_to_width(b, 8, v->bits), weir_op_result(allocation, 0), loop.counter,
                  size);
  weir_loop_end(b, &loop, WEIR_NO_VALUES);
}

/// Atomics would not see through scrambling, so workgroup memory is really filled.
static weir_status fill_unset_workgroup_memory(const varier *v, weir_op_vector ops) {
  weir_op *last_allocation = NULL; // All must stay in the entry block.
  bool has_any = false;
  for (size_t i = 0; i < ops.count; i++) {
    if (weir_op_is(ops.at[i], &weir_simt_allocate_op)) last_allocation = ops.at[i];
    has_any |= is_unset_variable(ops.at[i], WEIR_SIMT_WORKGROUP);
  }
  if (!has_any) return WEIR_OK;
  weir_builder b = weir_builder_after(last_allocation);
  for (size_t i = 0; i < ops.count; i++)
    if (is_unset_variable(ops.at[i], WEIR_SIMT_WORKGROUP)) fill(&b, v, ops.at[i]);
  weir_simt_barrier(&b);
  return b.status;
}

// ---- The pass

static weir_value *build_is_undefined(weir_builder *b, varier *v, const weir_op *op) {
  for (size_t i = 0; i < WEIR_COUNT_OF(partial_ops); i++)
    if (weir_op_is(op, partial_ops[i].op)) return partial_ops[i].is_undefined(b, op);
  if (!weir_memory_operands_of(op).size) return NULL;
  bool is_recorded = v->records_writes && !weir_op_is(op, &weir_simt_load_op);
  if (!is_recorded && !weir_op_result(op, 0)) return NULL;
  weir_value *is_outside = weir_build_is_outside(b, op);
  if (is_recorded) record_wild_write(b, &v->reporter, op, is_outside);
  return is_outside;
}

static weir_status vary(varier *v, weir_op *op, bool is_scrambled) {
  weir_builder b = weir_builder_before(op);
  weir_value *is_undefined = build_is_undefined(&b, v, op), *result = weir_op_result(op, 0);
  if (is_scrambled && !result) weir_op_set_operand(op, 0, scramble(&b, v, weir_op_operand(op, 0)));
  if (!result || !weir_bit_width(weir_value_type(result))) return b.status;
  bool is_float_op = v->is_thorough && computes_with_floats(op);
  if (!is_undefined && !is_float_op && !is_scrambled) return b.status;

  // The users get the new result, which is built from the old one.
  weir_value *stand_in = weir_forward_value(weir_op_module(op), weir_value_type(result));
  weir_value_replace_uses(result, stand_in);
  b = weir_builder_after(op);
  if (is_scrambled) result = scramble(&b, v, result);
  if (is_float_op) result = vary_float(&b, v, op, result);
  if (is_undefined)
    result = choose_if(&b, v->undefined, is_undefined, chosen_bits(&b, v, weir_value_type(result)),
                       result);
  weir_value_replace_uses(stand_in, b.status ? weir_op_result(op, 0) : result);
  return b.status;
}

static weir_status run(weir_pass *pass) {
  bool at_run_time = weir_pass_bool(pass, "at-run-time");
  varier v = {.is_thorough = !weir_pass_bool(pass, "quick"),
              .fixed_bits = weir_pass_int(pass, "bits")};
  v.records_writes = v.is_thorough && v.fixed_bits == 0;
  weir_reporter_open(&v.reporter, pass);
  weir_map scrambled = {0};
  weir_for_each_op_within (op, pass->root) {
    if (at_run_time && can_scramble(op))
      weir_map_put(pass->arena, &scrambled, WEIR_KEY(weir_op_result(op, 0)), op);
    if (at_run_time && weir_op_is(op, &weir_llvm_fmuladd_op) && unfuse(op)) return WEIR_FAILED;
  }
  weir_op_vector ops = {0};
  weir_for_each_op_within (op, pass->root) weir_push(pass->arena, &ops, op);
  if (at_run_time && read_variations(&v, ops.at[0])) return WEIR_FAILED;
  if (at_run_time && fill_unset_workgroup_memory(&v, ops)) return WEIR_FAILED;
  for (size_t i = 0; i < ops.count; i++) {
    const weir_value *base = weir_memory_operands_of(ops.at[i]).base;
    if (vary(&v, ops.at[i], weir_map_get(&scrambled, WEIR_KEY(base)))) return WEIR_FAILED;
  }
  weir_reporter_close(&v.reporter);
  return WEIR_OK;
}

const weir_pass_def weir_simt_vary_undefined_pass = {
    .name = "simt-vary-undefined",
    .summary = "Gives every undefined value in a kernel chosen bits.",
    .options = WEIR_OPTIONS(
        {.name = "bits",
         .kind = WEIR_OPTION_INT,
         .summary = "With 0, wild writes are recorded too."},
        {.name = "at-run-time",
         .kind = WEIR_OPTION_BOOL,
         .summary = "Reads the bits, and what to vary, from the memory after the report."},
        {.name = "quick",
         .kind = WEIR_OPTION_BOOL,
         .summary = "Leaves floats and wild writes alone, which are costly to compile."}),
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect),
    .run = run,
};
