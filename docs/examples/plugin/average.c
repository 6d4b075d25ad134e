// average.c: an op of one's own that runs in SIMD lanes. It is pure and elementwise, so the kernel
// compiler widens it like any other, and the pattern gets a whole gang's vectors.
#include <weir/define.h>
#include <weir/dialect/llvm.h>
#include <weir/pipelines.h>
#include <weir/plugin.h>

static const weir_op_def average_op = {
    .name = "pixel.average",
    .summary = "Half the sum of two unsigned integers, rounded up. It does not overflow.",
    .traits = WEIR_PURE | WEIR_ELEMENTWISE | WEIR_SAME_OPERAND_AND_RESULT_TYPE,
    .operands = WEIR_FIELDS({.name = "lhs"}, {.name = "rhs"}),
    .results = WEIR_FIELDS({.name = "result"}),
    .format = "$lhs `,` $rhs attr-dict `:` type($result)",
};

static const weir_dialect_def pixel_dialect = {.name = "pixel", .ops = WEIR_OPS(&average_op)};

static weir_status lower_average(weir_builder *b, const weir_match *m) {
  weir_value *x = m->operands.at[0], *y = m->operands.at[1];
  weir_value *one = weir_llvm_constant_int(b, weir_value_type(x), 1);
  weir_value *half_difference = weir_llvm_lshr(b, weir_llvm_xor(b, x, y), one);
  return weir_replace(b, m->op, weir_llvm_sub(b, weir_llvm_or(b, x, y), half_difference));
}

static const weir_patterns patterns =
    WEIR_PATTERNS({.root = &average_op, .rewrite = lower_average});

WEIR_PLUGIN(.dialects = WEIR_DIALECTS(&pixel_dialect),
            .extensions = WEIR_EXTENSIONS({.point = &weir_cpu_gang_point, .patterns = &patterns}));
