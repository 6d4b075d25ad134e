// divide.c: a plugin with one pattern, which turns x / 2^n into x >> n.
#include <weir/dialect/spirv_ops.h>
#include <weir/plugin.h>

static weir_status divide_by_shifting(weir_builder *b, const weir_match *m) {
  weir_value *dividend = weir_spirv_udiv_operand1(m->op);
  uint64_t divisor;
  if (!weir_value_is_uint(weir_spirv_udiv_operand2(m->op), &divisor))
    return weir_no_match(b, "the divisor is not one constant");
  if (__builtin_popcountll(divisor) != 1)
    return weir_no_match(b, "the divisor is not a power of two");

  const weir_type *type = weir_value_type(dividend);
  weir_value *shift = weir_spirv_constant_int(b, type, __builtin_ctzll(divisor));
  return weir_replace(b, m->op, weir_spirv_shift_right_logical(b, dividend, shift));
}

static const weir_patterns patterns =
    WEIR_PATTERNS({.root = &weir_spirv_udiv_op, .rewrite = divide_by_shifting});

static weir_status run(weir_pass *pass) { return weir_apply_patterns(pass->root, &patterns, NULL); }

static const weir_pass_def divide_pass = {
    .name = "divide-by-shifting",
    .summary = "Turns unsigned division by a power of two into a shift.",
    .run = run,
};

WEIR_PLUGIN(.passes = WEIR_PASSES(&divide_pass));
