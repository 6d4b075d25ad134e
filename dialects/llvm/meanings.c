// What the llvm ops on numbers compute, for proving rules. A flag such as nsw only makes an op
// poison more often, so a rule may match an op that has one, and makes ops that have none.
#include "hooks.h"

#define SAME(name) WEIR_LIKE(name, name)
#define INTRINSIC(name) WEIR_LIKE("intr." name, name)
#define COMPARISON(name, predicate) {"icmp<" name ">", .variant = (predicate), .like = (name)}

// clang-format off
static const weir_meaning meanings[] = {
    SAME("add"), SAME("sub"), SAME("mul"), SAME("udiv"), SAME("urem"), SAME("sdiv"), SAME("srem"),
    SAME("and"), SAME("or"), SAME("xor"), SAME("shl"), SAME("lshr"), SAME("ashr"), SAME("select"),
    SAME("trunc"), SAME("zext"), SAME("sext"), SAME("fptrunc"), SAME("fpext"),
    SAME("fneg"), SAME("fadd"), SAME("fsub"), SAME("fmul"), SAME("fdiv"),
    INTRINSIC("smin"), INTRINSIC("smax"), INTRINSIC("umin"), INTRINSIC("umax"),
    COMPARISON("eq", WEIR_LLVM_EQ), COMPARISON("ne", WEIR_LLVM_NE),
    COMPARISON("slt", WEIR_LLVM_SLT), COMPARISON("sle", WEIR_LLVM_SLE),
    COMPARISON("sgt", WEIR_LLVM_SGT), COMPARISON("sge", WEIR_LLVM_SGE),
    COMPARISON("ult", WEIR_LLVM_ULT), COMPARISON("ule", WEIR_LLVM_ULE),
    COMPARISON("ugt", WEIR_LLVM_UGT), COMPARISON("uge", WEIR_LLVM_UGE),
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
