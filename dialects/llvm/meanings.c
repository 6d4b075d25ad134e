// What the llvm ops on numbers compute, for proving rules. A flag such as nsw only makes an op
// poison more often, so a rule may match an op that has one, and makes ops that have none.
#include "hooks.h"

#define BINARY(name, term) {.op = (name), .signature = "ii>i", .value = (term)}
#define SHIFT(name, term) {(name), "ii>i", (term), .defined = "(bvult b.wide a.width)"}
#define DIVISION(name, term, condition) {(name), "ii>i", (term), .safe = (condition)}
#define COMPARISON(name, term, predicate) {"icmp<" name ">", "ii>b", (term), .variant = (predicate)}
#define ON_FLOATS(name, term) {.op = (name), .signature = "ff>f", .value = (term)}

#define HAS_DIVISOR "(and b.defined (distinct b b.zero))"
#define HAS_QUOTIENT                                                                               \
  "(and " HAS_DIVISOR " (or (distinct (bvneg b) b.one) (and a.defined (distinct a a.lowest))))"
#define WIDENS "(bvult a.width width)"
#define NARROWS "(bvugt a.width width)"

// clang-format off
static const weir_meaning meanings[] = {
    BINARY("add", "(bvadd a b)"),
    BINARY("sub", "(bvsub a b)"),
    BINARY("mul", "(bvmul a b)"),
    BINARY("and", "(bvand a b)"),
    BINARY("or", "(bvor a b)"),
    BINARY("xor", "(bvxor a b)"),
    BINARY("intr.smin", "(ite (bvslt a b) a b)"),
    BINARY("intr.smax", "(ite (bvsgt a b) a b)"),
    BINARY("intr.umin", "(ite (bvult a b) a b)"),
    BINARY("intr.umax", "(ite (bvugt a b) a b)"),
    SHIFT("shl", "(bvshl a b)"),
    SHIFT("lshr", "(bvlshr a b)"),
    SHIFT("ashr", "(bvashr a b)"),
    DIVISION("udiv", "(bvudiv a b)", HAS_DIVISOR),
    DIVISION("urem", "(bvurem a b)", HAS_DIVISOR),
    DIVISION("sdiv", "(bvsdiv a b)", HAS_QUOTIENT),
    DIVISION("srem", "(bvsrem a b)", HAS_QUOTIENT),
    COMPARISON("eq", "(= a b)", WEIR_LLVM_EQ),
    COMPARISON("ne", "(distinct a b)", WEIR_LLVM_NE),
    COMPARISON("slt", "(bvslt a b)", WEIR_LLVM_SLT),
    COMPARISON("sle", "(bvsle a b)", WEIR_LLVM_SLE),
    COMPARISON("sgt", "(bvsgt a b)", WEIR_LLVM_SGT),
    COMPARISON("sge", "(bvsge a b)", WEIR_LLVM_SGE),
    COMPARISON("ult", "(bvult a b)", WEIR_LLVM_ULT),
    COMPARISON("ule", "(bvule a b)", WEIR_LLVM_ULE),
    COMPARISON("ugt", "(bvugt a b)", WEIR_LLVM_UGT),
    COMPARISON("uge", "(bvuge a b)", WEIR_LLVM_UGE),
    {"select", "btt>t", "(ite a b c)", .defined = "(and a.defined (ite a b.defined c.defined))"},
    {"trunc", "i>j", "a.zext", .valid = NARROWS},
    {"zext", "i>j", "a.zext", .valid = WIDENS},
    {"sext", "i>j", "a.sext", .valid = WIDENS},
    {"fptrunc", "f>g", "a.rounded", .valid = NARROWS},
    {"fpext", "f>g", "a.rounded", .valid = WIDENS},
    {"fneg", "f>f", .value = "(fp.neg a)"},
    ON_FLOATS("fadd", "(fp.add RNE a b)"),
    ON_FLOATS("fsub", "(fp.sub RNE a b)"),
    ON_FLOATS("fmul", "(fp.mul RNE a b)"),
    ON_FLOATS("fdiv", "(fp.div RNE a b)"),
};
// clang-format on

static bool permits(const weir_op *op, const weir_op *root, unsigned needs) {
  (void)root;
  if (!needs) return true;
  int64_t flags = weir_attr_int(weir_op_attr(op, "fastmathFlags"));
  unsigned allowed =
      (flags & WEIR_LLVM_NNAN ? WEIR_NNAN : 0) | (flags & WEIR_LLVM_NINF ? WEIR_NINF : 0) |
      (flags & WEIR_LLVM_NSZ ? WEIR_NSZ : 0) | (flags & WEIR_LLVM_REASSOC ? WEIR_REASSOC : 0);
  return !(needs & ~allowed);
}

const weir_rule_semantics weir_llvm_rule_semantics = {
    .meanings = {meanings, WEIR_COUNT_OF(meanings)}, .permits = permits};
