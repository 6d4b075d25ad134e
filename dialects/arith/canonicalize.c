// Canonical patterns: constants go right and are combined, and negations and extensions are
// absorbed. A flag such as nsw only makes an op poison more often, so a rule may match an op that
// has one, and makes ops that have none.
#include "hooks.h"

#define COMPARISON(name, predicate) {"cmpi<" name ">", .variant = (predicate), .like = (name)}

// clang-format off
static const weir_meaning meanings[] = {
    WEIR_LIKE("addi", "add"), WEIR_LIKE("subi", "sub"), WEIR_LIKE("muli", "mul"),
    WEIR_LIKE("divui", "udiv"), WEIR_LIKE("divsi", "sdiv"),
    WEIR_LIKE("remui", "urem"), WEIR_LIKE("remsi", "srem"),
    WEIR_LIKE("andi", "and"), WEIR_LIKE("ori", "or"), WEIR_LIKE("xori", "xor"),
    WEIR_LIKE("shli", "shl"), WEIR_LIKE("shrui", "lshr"), WEIR_LIKE("shrsi", "ashr"),
    WEIR_LIKE("minsi", "smin"), WEIR_LIKE("maxsi", "smax"),
    WEIR_LIKE("minui", "umin"), WEIR_LIKE("maxui", "umax"), WEIR_LIKE("select", "select"),
    WEIR_LIKE("trunci", "trunc"), WEIR_LIKE("extui", "zext"), WEIR_LIKE("extsi", "sext"),
    WEIR_LIKE("extf", "fpext"), WEIR_LIKE("negf", "fneg"), WEIR_LIKE("addf", "fadd"),
    WEIR_LIKE("subf", "fsub"), WEIR_LIKE("mulf", "fmul"), WEIR_LIKE("divf", "fdiv"),
    COMPARISON("eq", WEIR_ARITH_EQ), COMPARISON("ne", WEIR_ARITH_NE),
    COMPARISON("slt", WEIR_ARITH_SLT), COMPARISON("sle", WEIR_ARITH_SLE),
    COMPARISON("sgt", WEIR_ARITH_SGT), COMPARISON("sge", WEIR_ARITH_SGE),
    COMPARISON("ult", WEIR_ARITH_ULT), COMPARISON("ule", WEIR_ARITH_ULE),
    COMPARISON("ugt", WEIR_ARITH_UGT), COMPARISON("uge", WEIR_ARITH_UGE),
};

#define COMBINE(op) op "(" op "(x, #a), #b) => " op "(x, " op "(#a, #b))"
#define PREDICATE(name, mirrored, inverse)                                                         \
  "cmpi<" name ">(#a, x) => cmpi<" mirrored ">(x, #a)",                                            \
  "xori(cmpi<" name ">(x, y), true) => cmpi<" inverse ">(x, y)"

// None depends on the width, which for index is not known yet.
static const weir_rule_set rules = WEIR_RULE_SET(&weir_arith_dialect,
    COMBINE("addi"), COMBINE("muli"), COMBINE("andi"), COMBINE("ori"), COMBINE("xori"),
    "addi(subi(x, #a), #b) => addi(x, subi(#b, #a))",
    "addi(subi(#a, x), #b) => subi(addi(#a, #b), x)",
    "subi(addi(x, #a), #b) => addi(x, subi(#a, #b))",
    "subi(#b, addi(x, #a)) => subi(subi(#b, #a), x)",
    "subi(subi(x, #a), #b) => subi(x, addi(#a, #b))",
    "subi(addi(x, y), y) => x",
    "addi(subi(x, y), y) => x",
    "subi(x, subi(x, y)) => y",
    "xori(xori(x, y), y) => x",
    "addi(x, muli(y, -1)) => subi(x, y)",

    PREDICATE("eq", "eq", "ne"), PREDICATE("ne", "ne", "eq"),
    PREDICATE("slt", "sgt", "sge"), PREDICATE("sle", "sge", "sgt"),
    PREDICATE("sgt", "slt", "sle"), PREDICATE("sge", "sle", "slt"),
    PREDICATE("ult", "ugt", "uge"), PREDICATE("ule", "uge", "ugt"),
    PREDICATE("ugt", "ult", "ule"), PREDICATE("uge", "ule", "ult"),
    "select(xori(c, true), x, y) => select(c, y, x)",
    "select(c, select(c, x, y), z) => select(c, x, z)",
    "select(c, x, select(c, y, z)) => select(c, x, z)",

    "extui(extui(x)) => extui(x)",
    "extsi(extui(x)) => extui(x)",
    "extsi(extsi(x)) => extsi(x)",
    "trunci(trunci(x)) => trunci(x)",
    "r@trunci(extui(x)) => extui(x) if width(x) < width(r)",
    "r@trunci(extsi(x)) => extsi(x) if width(x) < width(r)",
    "r@trunci(extui(x)) => trunci(x) if width(x) > width(r)",
    "r@trunci(extsi(x)) => trunci(x) if width(x) > width(r)",
    "extf(extf(x)) => extf(x)",
    "mulf(negf(x), negf(y)) => mulf(x, y)");
// clang-format on

const weir_patterns weir_arith_canonical_patterns = WEIR_PATTERNS({.rules = &rules});

/// No rule here needs a relaxation.
static bool permits(const weir_op *op, const weir_op *root, unsigned needs) {
  (void)op, (void)root;
  return !needs;
}

const weir_rule_semantics weir_arith_rule_semantics = {
    .meanings = {meanings, WEIR_COUNT_OF(meanings)}, .permits = permits};
