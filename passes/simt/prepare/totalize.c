// The totalize pass: afterwards no input makes an op trap or give poison.
//
// Each op stays, and its operand is moved into the range where the op is defined. That takes no
// branch, so it holds in masked lanes too, and it changes no result that was defined before.
#include <math.h>
#include <weir/dialect/simt.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

typedef struct interval {
  uint64_t low, high;
} interval;

/// Whether `value` is a constant with no element whose bits are in `excluded`.
static bool is_constant_outside(const weir_value *value, interval excluded) {
  const weir_attr *constant = weir_value_constant(value);
  const weir_type *type = weir_value_type(value);
  unsigned width = weir_bit_width(weir_element_type(type));
  if (!constant || width > 64) return false;
  for (size_t i = 0; i < weir_element_count(type); i++) {
    uint64_t bits = weir_zero_extend((uint64_t)weir_attr_int_at(constant, i), width);
    if (excluded.low <= bits && bits <= excluded.high) return false;
  }
  return true;
}

static unsigned element_width(const weir_value *value) {
  return weir_bit_width(weir_element_type(weir_value_type(value)));
}

static bool is_never(const weir_value *value, uint64_t bits) {
  bits = weir_zero_extend(bits, element_width(value));
  return is_constant_outside(value, (interval){bits, bits});
}

static void set_operand(weir_builder *b, weir_op *op, size_t index, weir_value *value) {
  if (!b->status) weir_op_set_operand(op, index, value);
}

// ---- Integers

static void guard_unsigned_division(weir_builder *b, weir_op *op) {
  weir_value *divisor = weir_op_operand(op, 1);
  if (!is_never(divisor, 0))
    set_operand(b, op, 1, weir_llvm_umax(b, divisor, weir_llvm_int_like(b, divisor, 1)));
}

static void negate_result_if(weir_builder *b, weir_op *op, weir_value *condition) {
  weir_value *quotient = weir_op_result(op, 0), *one = weir_llvm_int_like(b, quotient, 1);
  weir_value *sign = weir_llvm_select(b, condition, weir_llvm_int_like(b, quotient, -1), one);
  weir_builder_move_before(b, weir_op_next(op));
  weir_value *product = weir_llvm_mul(b, one, sign);
  if (b->status) return;
  weir_value_replace_uses(quotient, product);
  weir_op_set_operand(weir_value_op(product), 0, quotient);
}

/// Divides by 1 in place of 0 and -1, so the least number over -1 wraps to itself. The dividend has
/// no say, or a divisor that all lanes share would come to vary.
static void guard_signed_division(weir_builder *b, weir_op *op) {
  weir_value *divisor = weir_op_operand(op, 1);
  if (element_width(divisor) > 64) {
    weir_builder_fail(b, "division of integers wider than 64 bits cannot be made total");
    return;
  }
  if (is_never(divisor, 0) && is_never(divisor, UINT64_MAX)) return;
  weir_value *is_zero = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, divisor, 0),
             *negates = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, divisor, -1);
  weir_value *is_bad = weir_llvm_or(b, is_zero, negates);
  set_operand(b, op, 1, weir_llvm_select(b, is_bad, weir_llvm_int_like(b, divisor, 1), divisor));
  if (weir_op_is(op, &weir_llvm_sdiv_op)) negate_result_if(b, op, negates);
}

static bool is_below(const weir_value *value, uint64_t limit) {
  interval too_large = {limit, UINT64_MAX};
  const weir_op *mask = weir_value_op(value);
  return is_constant_outside(value, too_large) ||
         (weir_op_is(mask, &weir_llvm_and_op) &&
          is_constant_outside(weir_op_operand(mask, 1), too_large));
}

/// A power of two wraps, which scalar shifts do at no cost.
static void keep_below(weir_builder *b, weir_op *op, size_t index, uint64_t limit) {
  weir_value *value = weir_op_operand(op, index);
  if (is_below(value, limit) || weir_zero_extend(limit, element_width(value)) != limit) return;
  weir_value *last = weir_llvm_int_like(b, value, (int64_t)limit - 1);
  set_operand(b, op, index,
              limit & (limit - 1) ? weir_llvm_umin(b, value, last) : weir_llvm_and(b, value, last));
}

static void guard_shift(weir_builder *b, weir_op *op) {
  keep_below(b, op, 1, element_width(weir_op_operand(op, 0)));
}

static void guard_position(weir_builder *b, weir_op *op) {
  size_t length = weir_element_count(weir_value_type(weir_op_operand(op, 0)));
  keep_below(b, op, weir_op_operands(op).count - 1, length);
}

static void guard_shuffle(weir_builder *b, weir_op *op) {
  weir_ints mask = weir_llvm_shufflevector_mask(op);
  weir_arena *arena = weir_arena_create(b->context);
  int64_t *defined = WEIR_NEW(arena, int64_t, mask.count);
  for (size_t i = 0; i < mask.count; i++) defined[i] = WEIR_MAX(mask.at[i], 0);
  weir_llvm_shufflevector_set_mask(op, (weir_ints){defined, mask.count});
  weir_arena_destroy(arena);
}

// ---- Floats

/// A compare and a select are one instruction on x86, where llvm.intr.fptosi.sat is not vectorized.
static weir_value *bound(weir_builder *b, weir_value *value, weir_llvm_float_predicate inside,
                         double limit) {
  weir_value *edge = weir_llvm_constant_float(b, weir_value_type(value), limit);
  weir_value *is_inside = weir_llvm_fcmp(b, inside, value, edge);
  return weir_llvm_select(b, is_inside, value, edge);
}

/// Clamps to the floats that the integer can hold. NaN becomes the least of them.
static void guard_float_to_integer(weir_builder *b, weir_op *op) {
  static const struct {
    int precision, max_exponent;
  } formats[] = {[WEIR_F16] = {11, 16},
                 [WEIR_F32] = {24, 128},
                 [WEIR_F64] = {53, 1024},
                 [WEIR_BF16] = {8, 128}};
  weir_value *value = weir_op_operand(op, 0);
  size_t format = weir_float_type_format(weir_element_type(weir_value_type(value)));
  if (format >= WEIR_COUNT_OF(formats)) {
    weir_builder_fail(b, "a cast from %s cannot be made total",
                      weir_type_text(weir_value_type(value)));
    return;
  }
  bool is_signed = weir_op_is(op, &weir_llvm_fptosi_op);
  int bits = (int)element_width(weir_op_result(op, 0)) - is_signed;
  int exponent = WEIR_MIN(bits, formats[format].max_exponent);
  double high = ldexp(1 - ldexp(1, -formats[format].precision), exponent);
  double low = bits < formats[format].max_exponent ? -ldexp(1, bits) : -high;

  const weir_attr *constant = weir_value_constant(value);
  if (!is_signed) low = 0;
  if (constant && weir_attr_is_splat(constant) && weir_attr_float_at(constant, 0) >= low &&
      weir_attr_float_at(constant, 0) <= high)
    return;
  value = bound(b, value, WEIR_LLVM_FCMP_OGT, low);
  set_operand(b, op, 0, bound(b, value, WEIR_LLVM_FCMP_OLT, high));
}

// ---- Promises, which the input may break

static void drop_promises(weir_op *op) {
  static const char *const promises[] = {"overflowFlags", "isExact", "isDisjoint", "nonNeg"};
  static const char *const switches[] = {"is_int_min_poison", "is_zero_poison"};
  weir_context *ctx = weir_op_context(op);
  for (size_t i = 0; i < WEIR_COUNT_OF(promises); i++)
    if (weir_op_attr(op, promises[i])) weir_op_set_attr(op, promises[i], NULL);
  for (size_t i = 0; i < WEIR_COUNT_OF(switches); i++)
    if (weir_op_attr(op, switches[i]))
      weir_op_set_attr(op, switches[i], weir_bool_attr(ctx, false));
  int64_t flags = weir_llvm_fastmath(op), kept = flags & ~(WEIR_LLVM_NNAN | WEIR_LLVM_NINF);
  if (kept != flags)
    weir_op_set_attr(op, "fastmathFlags", weir_enum_attr(ctx, &weir_llvm_fastmath_attr_def, kept));
}

static void drop_assumption(weir_builder *b, weir_op *op) { weir_erase(b, op); }

static void end_invocation(weir_builder *b, weir_op *op) {
  if (!weir_op_is(weir_op_parent(op), &weir_simt_kernel_op)) return;
  weir_simt_return(b);
  weir_erase(b, op);
}

static void define_as_zero(weir_builder *b, weir_op *op) {
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  bool is_numeric = weir_bit_width(weir_element_type(type)) != 0;
  weir_replace(b, op,
               is_numeric ? weir_llvm_constant(b, type, weir_bits_attr(type, WEIR_INTS(0)))
                          : weir_llvm_zero(b, type));
}

static const struct guard {
  const weir_op_def *op;
  void (*apply)(weir_builder *b, weir_op *op);
} guards[] = {
    {&weir_llvm_udiv_op, guard_unsigned_division},
    {&weir_llvm_urem_op, guard_unsigned_division},
    {&weir_llvm_sdiv_op, guard_signed_division},
    {&weir_llvm_srem_op, guard_signed_division},
    {&weir_llvm_shl_op, guard_shift},
    {&weir_llvm_lshr_op, guard_shift},
    {&weir_llvm_ashr_op, guard_shift},
    {&weir_llvm_fptosi_op, guard_float_to_integer},
    {&weir_llvm_fptoui_op, guard_float_to_integer},
    {&weir_llvm_extractelement_op, guard_position},
    {&weir_llvm_insertelement_op, guard_position},
    {&weir_llvm_shufflevector_op, guard_shuffle},
    {&weir_llvm_undef_op, define_as_zero},
    {&weir_llvm_poison_op, define_as_zero},
    {&weir_llvm_assume_op, drop_assumption},
    {&weir_llvm_unreachable_op, end_invocation},
};

static weir_status totalize(weir_op *op) {
  drop_promises(op);
  for (size_t i = 0; i < WEIR_COUNT_OF(guards); i++) {
    if (!weir_op_is(op, guards[i].op)) continue;
    weir_builder b = weir_builder_before(op);
    guards[i].apply(&b, op);
    return b.status;
  }
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  weir_for_each_op_within (op, pass->root) {
    if (weir_op_dialect(op) == &weir_llvm_dialect && totalize(op)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

const weir_pass_def weir_totalize_pass = {
    .name = "totalize",
    .summary = "Guards llvm ops so that no input makes them trap or give poison.",
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
