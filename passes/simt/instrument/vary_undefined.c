// The simt-vary-undefined pass. Every value that SPIR-V leaves undefined becomes the same chosen
// bits, so that runs with different bits show which results depend on one.
//
// A write that a correct rewrite could send anywhere is recorded as out of range instead.
#include "report.h"
#include <math.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>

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

// ---- The pass

/// Returns the select, which follows the op; NULL if the op gives no number.
static weir_op *override_result(weir_builder *b, weir_op *op, weir_value *condition, int64_t bits) {
  weir_value *result = weir_op_result(op, 0);
  const weir_type *type = result ? weir_value_type(result) : NULL;
  if (!type || !weir_bit_width(type)) return NULL;
  weir_value *chosen = weir_llvm_constant(b, type, weir_bits_attr(type, WEIR_INTS(bits)));
  weir_builder_move_before(b, weir_op_next(op));
  weir_value *either = weir_llvm_select(b, condition, chosen, result);
  if (b->status) return NULL;
  weir_value_replace_uses(result, either);
  weir_op_set_operand(weir_value_op(either), 2, result);
  return weir_value_op(either);
}

static bool computes_float(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_PURE) && weir_op_results(op).count == 1 &&
         weir_op_operands(op).count && weir_is_float(weir_value_type(weir_op_operand(op, 0))) &&
         weir_is_float(weir_value_type(weir_op_result(op, 0)));
}

/// A computed NaN stays one, but its sign and payload are undefined, and a bitcast can see them.
static void vary_nan(weir_builder *b, weir_op *op, int64_t bits) {
  weir_value *result = weir_op_result(op, 0);
  bits |= (int64_t)weir_float_to_bits(weir_float_type_format(weir_value_type(result)), NAN);
  weir_op *select = override_result(b, op, always(b, op), bits);
  if (!select) return;
  weir_builder_move_before(b, select);
  weir_value *is_nan = weir_llvm_fcmp(b, WEIR_LLVM_FCMP_UNO, result, result);
  if (!b->status) weir_op_set_operand(select, 0, is_nan);
}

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

static weir_status vary(weir_reporter *reporter, weir_op *op, int64_t bits, bool records) {
  weir_builder b = weir_builder_before(op);

  weir_value *is_undefined = NULL;
  if (weir_memory_operands_of(op).size) {
    is_undefined = weir_build_is_outside(&b, op);
    if (records && !weir_op_is(op, &weir_simt_load_op))
      record_wild_write(&b, reporter, op, is_undefined);
  }
  for (size_t i = 0; i < WEIR_COUNT_OF(partial_ops); i++)
    if (weir_op_is(op, partial_ops[i].op)) is_undefined = partial_ops[i].is_undefined(&b, op);
  if (is_undefined) override_result(&b, op, is_undefined, bits);
  else if (computes_float(op)) vary_nan(&b, op, bits);
  return b.status;
}

static weir_status run(weir_pass *pass) {
  weir_reporter reporter;
  weir_reporter_open(&reporter, pass);
  int64_t bits = weir_pass_int(pass, "bits");
  weir_for_each_op_within (op, pass->root) {
    // Recording is costly to compile, and one run is enough for it.
    if (vary(&reporter, op, bits, bits == 0)) return WEIR_FAILED;
  }
  weir_reporter_close(&reporter);
  return WEIR_OK;
}

const weir_pass_def weir_simt_vary_undefined_pass = {
    .name = "simt-vary-undefined",
    .summary = "Gives every undefined value in a kernel the same chosen bits.",
    .options = WEIR_OPTIONS({.name = "bits",
                             .kind = WEIR_OPTION_INT,
                             .summary = "With 0, wild writes are recorded too."}),
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect),
    .run = run,
};
