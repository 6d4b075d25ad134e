// What SPIR-V's instructions on numbers compute, for proving rules, and where a module lets a rule
// apply. An undefined result counts as poison, which asks more of a rule than SPIR-V does.
#include "semantics.h"

#define ROW(name, types, term) {.op = (name), .signature = (types), .value = (term)}
/// The amount may be of another type.
#define SHIFT(name, common) {(name), "ij>i", .like = (common)}
#define RESIZE(name, common) {(name), .valid = "(distinct a.width width)", .like = (common)}

// clang-format off
static const weir_meaning meanings[] = {
    WEIR_LIKE("IAdd", "add"),
    WEIR_LIKE("ISub", "sub"),
    WEIR_LIKE("IMul", "mul"),
    WEIR_LIKE("UDiv", "udiv"),
    WEIR_LIKE("UMod", "urem"),
    WEIR_LIKE("SDiv", "sdiv"),
    WEIR_LIKE("SRem", "srem"),
    {"SMod", .value = "(bvsmod a b)", .like = "srem"},
    ROW("SNegate", "i>i", "(bvneg a)"),
    WEIR_LIKE("BitwiseAnd", "and"),
    WEIR_LIKE("BitwiseOr", "or"),
    WEIR_LIKE("BitwiseXor", "xor"),
    ROW("Not", "i>i", "(bvnot a)"),
    SHIFT("ShiftLeftLogical", "shl"),
    SHIFT("ShiftRightLogical", "lshr"),
    SHIFT("ShiftRightArithmetic", "ashr"),
    WEIR_LIKE("GL.SMin", "smin"),
    WEIR_LIKE("GL.SMax", "smax"),
    WEIR_LIKE("GL.UMin", "umin"),
    WEIR_LIKE("GL.UMax", "umax"),
    ROW("GL.SAbs", "i>i", "(ite (bvslt a a.zero) (bvneg a) a)"),
    RESIZE("UConvert", "zext"),
    RESIZE("SConvert", "sext"),

    WEIR_LIKE("IEqual", "eq"),
    WEIR_LIKE("INotEqual", "ne"),
    WEIR_LIKE("SLessThan", "slt"),
    WEIR_LIKE("SLessThanEqual", "sle"),
    WEIR_LIKE("SGreaterThan", "sgt"),
    WEIR_LIKE("SGreaterThanEqual", "sge"),
    WEIR_LIKE("ULessThan", "ult"),
    WEIR_LIKE("ULessThanEqual", "ule"),
    WEIR_LIKE("UGreaterThan", "ugt"),
    WEIR_LIKE("UGreaterThanEqual", "uge"),
    ROW("LogicalAnd", "bb>b", "(and a b)"),
    ROW("LogicalOr", "bb>b", "(or a b)"),
    ROW("LogicalNot", "b>b", "(not a)"),
    ROW("LogicalEqual", "bb>b", "(= a b)"),
    ROW("LogicalNotEqual", "bb>b", "(distinct a b)"),
    WEIR_LIKE("Select", "select"),

    WEIR_LIKE("FAdd", "fadd"),
    WEIR_LIKE("FSub", "fsub"),
    WEIR_LIKE("FMul", "fmul"),
    WEIR_LIKE("FDiv", "fdiv"),
    WEIR_LIKE("FNegate", "fneg"),
    {"VectorTimesScalar", "fg>f", "(fp.mul RNE a b.rounded)", .valid = "(= a.width b.width)"},
    ROW("GL.FAbs", "f>f", "(fp.abs a)"),
    ROW("GL.Floor", "f>f", "(fp.roundToIntegral RTN a)"),
    ROW("GL.FMix", "fff>f", "(fp.add RNE (fp.mul RNE a (fp.sub RNE c.one c)) (fp.mul RNE b c))"),
    RESIZE("FConvert", "fpext"),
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
