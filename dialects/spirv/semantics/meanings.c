// What SPIR-V's instructions on numbers compute, for proving rules, and where a module lets a rule
// apply. An undefined result counts as poison, which asks more of a rule than SPIR-V does.
#include "semantics.h"

#define ROW(name, types, term) {.op = (name), .signature = (types), .value = (term)}
#define SHIFT(name, term) {(name), "ij>i", (term), .defined = "(bvult b.wide a.width)"}
#define DIVISION(name, term, condition) {(name), "ii>i", (term), .safe = (condition)}

#define HAS_DIVISOR "(and b.defined (distinct b b.zero))"
#define HAS_QUOTIENT                                                                               \
  "(and " HAS_DIVISOR " (or (distinct (bvneg b) b.one) (and a.defined (distinct a a.lowest))))"
#define RESIZES "(distinct a.width width)"

// clang-format off
static const weir_meaning meanings[] = {
    ROW("IAdd", "ii>i", "(bvadd a b)"),
    ROW("ISub", "ii>i", "(bvsub a b)"),
    ROW("IMul", "ii>i", "(bvmul a b)"),
    ROW("SNegate", "i>i", "(bvneg a)"),
    DIVISION("UDiv", "(bvudiv a b)", HAS_DIVISOR),
    DIVISION("UMod", "(bvurem a b)", HAS_DIVISOR),
    DIVISION("SDiv", "(bvsdiv a b)", HAS_QUOTIENT),
    DIVISION("SRem", "(bvsrem a b)", HAS_QUOTIENT),
    DIVISION("SMod", "(bvsmod a b)", HAS_QUOTIENT),
    ROW("BitwiseAnd", "ii>i", "(bvand a b)"),
    ROW("BitwiseOr", "ii>i", "(bvor a b)"),
    ROW("BitwiseXor", "ii>i", "(bvxor a b)"),
    ROW("Not", "i>i", "(bvnot a)"),
    SHIFT("ShiftLeftLogical", "(bvshl a b.zext)"),
    SHIFT("ShiftRightLogical", "(bvlshr a b.zext)"),
    SHIFT("ShiftRightArithmetic", "(bvashr a b.zext)"),
    ROW("GL.SMin", "ii>i", "(ite (bvslt b a) b a)"),
    ROW("GL.SMax", "ii>i", "(ite (bvslt a b) b a)"),
    ROW("GL.UMin", "ii>i", "(ite (bvult b a) b a)"),
    ROW("GL.UMax", "ii>i", "(ite (bvult a b) b a)"),
    ROW("GL.SAbs", "i>i", "(ite (bvslt a a.zero) (bvneg a) a)"),
    {"UConvert", "i>j", "a.zext", .valid = RESIZES},
    {"SConvert", "i>j", "a.sext", .valid = RESIZES},

    ROW("IEqual", "ii>b", "(= a b)"),
    ROW("INotEqual", "ii>b", "(distinct a b)"),
    ROW("SLessThan", "ii>b", "(bvslt a b)"),
    ROW("SLessThanEqual", "ii>b", "(bvsle a b)"),
    ROW("SGreaterThan", "ii>b", "(bvsgt a b)"),
    ROW("SGreaterThanEqual", "ii>b", "(bvsge a b)"),
    ROW("ULessThan", "ii>b", "(bvult a b)"),
    ROW("ULessThanEqual", "ii>b", "(bvule a b)"),
    ROW("UGreaterThan", "ii>b", "(bvugt a b)"),
    ROW("UGreaterThanEqual", "ii>b", "(bvuge a b)"),
    ROW("LogicalAnd", "bb>b", "(and a b)"),
    ROW("LogicalOr", "bb>b", "(or a b)"),
    ROW("LogicalNot", "b>b", "(not a)"),
    ROW("LogicalEqual", "bb>b", "(= a b)"),
    ROW("LogicalNotEqual", "bb>b", "(distinct a b)"),
    {"Select", "btt>t", "(ite a b c)", .defined = "(and a.defined (ite a b.defined c.defined))"},

    ROW("FAdd", "ff>f", "(fp.add RNE a b)"),
    ROW("FSub", "ff>f", "(fp.sub RNE a b)"),
    ROW("FMul", "ff>f", "(fp.mul RNE a b)"),
    ROW("FDiv", "ff>f", "(fp.div RNE a b)"),
    ROW("FNegate", "f>f", "(fp.neg a)"),
    {"VectorTimesScalar", "fg>f", "(fp.mul RNE a b.rounded)", .valid = "(= a.width b.width)"},
    ROW("GL.FAbs", "f>f", "(fp.abs a)"),
    ROW("GL.Floor", "f>f", "(fp.roundToIntegral RTN a)"),
    ROW("GL.FMix", "fff>f", "(fp.add RNE (fp.mul RNE a (fp.sub RNE c.one c)) (fp.mul RNE b c))"),
    {"FConvert", "f>g", "a.rounded", .valid = RESIZES},
    ROW("FOrdEqual", "ff>b", "(fp.eq a b)"),
    ROW("FOrdNotEqual", "ff>b", "(or (fp.lt a b) (fp.gt a b))"),
    ROW("FOrdLessThan", "ff>b", "(fp.lt a b)"),
    ROW("FOrdLessThanEqual", "ff>b", "(fp.leq a b)"),
    ROW("FOrdGreaterThan", "ff>b", "(fp.gt a b)"),
    ROW("FOrdGreaterThanEqual", "ff>b", "(fp.geq a b)"),
    ROW("FUnordEqual", "ff>b", "(not (or (fp.lt a b) (fp.gt a b)))"),
    ROW("FUnordNotEqual", "ff>b", "(not (fp.eq a b))"),
    ROW("FUnordLessThan", "ff>b", "(not (fp.geq a b))"),
    ROW("FUnordLessThanEqual", "ff>b", "(not (fp.gt a b))"),
    ROW("FUnordGreaterThan", "ff>b", "(not (fp.leq a b))"),
    ROW("FUnordGreaterThanEqual", "ff>b", "(not (fp.lt a b))"),
};
// clang-format on

/// Older grammars lack the last two, from SPV_KHR_float_controls2.
enum { NOT_NAN = 1, NOT_INF = 2, NSZ = 4, FAST = 0x10, ALLOW_REASSOC = 0x20000 };
enum { FLOAT_CONTROLS_2 = 6029 };
enum { ALL_RELAXATIONS = WEIR_NNAN | WEIR_NINF | WEIR_NSZ | WEIR_REASSOC };

/// A shader allows everything unless it asks for more (Vulkan, "Precision and Operation of SPIR-V
/// Instructions"), and OpenCL nothing. Execution modes belong to entry points, which may share a
/// function, so the capabilities that they need decide for the whole module.
static unsigned relaxations_of(const weir_op *op) {
  const weir_attr *mode = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_FP_FAST_MATH_MODE);
  if (!mode) {
    bool is_lax = weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_SHADER) &&
                  !weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_SIGNED_ZERO_INF_NAN_PRESERVE) &&
                  !weir_spirv_declares(op, (weir_spirv_capability)FLOAT_CONTROLS_2);
    return is_lax ? ALL_RELAXATIONS : 0;
  }
  int64_t flags = weir_spirv_decoration_word(mode, 0);
  if (flags & FAST) return ALL_RELAXATIONS;
  return (flags & NOT_NAN ? WEIR_NNAN : 0) | (flags & NOT_INF ? WEIR_NINF : 0) |
         (flags & NSZ ? WEIR_NSZ : 0) | (flags & ALLOW_REASSOC ? WEIR_REASSOC : 0);
}

/// These pass from a rule's root to the ops that it makes, so all that it matches must agree.
static const weir_spirv_decoration inherited[] = {WEIR_SPIRV_DECORATION_RELAXED_PRECISION,
                                                  WEIR_SPIRV_DECORATION_FP_FAST_MATH_MODE};

static bool permits(const weir_op *op, const weir_op *root, unsigned needs) {
  if (weir_spirv_is_pinned(op)) return false;
  weir_attrs decorations = weir_spirv_op_decorations(op);
  for (size_t i = 0; i < decorations.count; i++) {
    weir_spirv_decoration kind = weir_spirv_decoration_kind(decorations.at[i]);
    if (kind != inherited[0] && kind != inherited[1] &&
        kind != WEIR_SPIRV_DECORATION_NO_SIGNED_WRAP &&
        kind != WEIR_SPIRV_DECORATION_NO_UNSIGNED_WRAP)
      return false;
  }
  bool is_relaxed = weir_spirv_op_decoration(op, inherited[0]);
  if (!is_relaxed && weir_spirv_op_decoration(root, inherited[0])) return false;
  if (weir_spirv_op_decoration(op, inherited[1]) != weir_spirv_op_decoration(root, inherited[1]))
    return false;
  if (!weir_is_float(weir_element_type(weir_operand_type(op, 0)))) return true;
  // The meanings round to nearest, and keep subnormal numbers.
  return !weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_DENORM_FLUSH_TO_ZERO) &&
         !weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_ROUNDING_MODE_RTZ) &&
         !(needs & ~relaxations_of(op));
}

static void inherit(weir_op *made, const weir_op *root) {
  for (size_t i = 0; i < WEIR_COUNT_OF(inherited); i++) {
    const weir_attr *decoration = weir_spirv_op_decoration(root, inherited[i]);
    if (decoration) weir_spirv_decorate(made, decoration);
  }
}

const weir_rule_semantics weir_spirv_rule_semantics = {
    .meanings = {meanings, WEIR_COUNT_OF(meanings)},
    .integer_widths = WEIR_SLICE(int64_t, 8, 16, 32, 64),
    .permits = permits,
    .inherit = inherit};
