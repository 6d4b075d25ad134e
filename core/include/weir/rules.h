// Rules: peepholes of one line each, which `spv-opt --prove-rules` checks. docs/rules.md has the
// language.
//
//   static const weir_rule_set rules = WEIR_RULE_SET(&weir_spirv_dialect,
//       "IAdd(x, SNegate(y)) => ISub(x, y)",
//       "UMod(x, #n) => BitwiseAnd(x, #(n - 1)) if power_of_two(n)");
//   static const weir_patterns patterns = WEIR_PATTERNS({.rules = &rules}, {.root = ...});
#ifndef WEIR_RULES_H
#define WEIR_RULES_H

#include <weir/rewrite.h>

WEIR_BEGIN_DECLS

/// It must outlive every context that uses it. A rule is read when an op that it could match is
/// first met, and a mistake in it is reported then.
struct weir_rule_set {
  const weir_dialect_def *dialect; ///< Of each rule's root. Its ops are named without the prefix.
  weir_names rules;
  WEIR_RESERVED(2);
};

#define WEIR_RULE_SET(of_dialect, ...)                                                             \
  {.dialect = (of_dialect), .rules = WEIR_SLICE(const char *, __VA_ARGS__)}

// ---- What a dialect may say of its ops

/// What an op computes, for each element of its operands `a`, `b` and `c`, in SMT-LIB. Its result
/// is poison if an operand is, unless `defined` itself asks `a.defined`.
typedef struct weir_meaning {
  const char *op; ///< As rules spell it: "add", or "icmp<slt>".
  /// A letter for each operand, '>', and one for the result; equal letters are equal types. 'i' and
  /// 'j' are integers, 'f' and 'g' floats, 'b' is Boolean and 't' any of them.
  const char *signature;
  const char *value;
  const char *defined; ///< Otherwise the result is poison. NULL is always.
  const char *safe;    ///< Otherwise running the op is undefined behaviour. NULL is always.
  const char *valid;   ///< What the verifier asks of the widths. NULL is nothing.
  int64_t variant;     ///< With <...> in `op`: the value of the op's first attribute.
  /// A common meaning by LLVM's name, such as "sdiv" or "ult", which gives the members left NULL.
  const char *like;
  WEIR_RESERVED(2);
} weir_meaning;

// clang-format off
typedef struct weir_meanings { const weir_meaning *at; size_t count; } weir_meanings;
// clang-format on

#define WEIR_LIKE(name, common) {.op = (name), .like = (common)}
#define WEIR_MEANINGS(...) WEIR_SLICE(weir_meaning, __VA_ARGS__)

/// What a rule on floats may need, by the names of LLVM's fast-math flags.
typedef enum weir_relaxation {
  WEIR_NNAN = 1 << 0,    ///< No operand or result is a NaN.
  WEIR_NINF = 1 << 1,    ///< None is infinite.
  WEIR_NSZ = 1 << 2,     ///< The sign of a zero does not matter.
  WEIR_REASSOC = 1 << 3, ///< What holds for real numbers will do.
} weir_relaxation;

/// Offered by a dialect. Every member may be zero.
typedef struct weir_rule_semantics {
  weir_meanings meanings;
  /// The widths at which rules on its integers are proved and applied: 1, 8, 16, 32 and 64 if
  /// empty.
  weir_ints integer_widths;
  /// Whether a rule that `needs` these relaxations may match `op`, as a part of `root`. The ops
  /// that a rule makes have no attributes, so by default it matches none that has any, and needs
  /// nothing.
  bool (*permits)(const weir_op *op, const weir_op *root, unsigned needs);
  /// Gives an op that a rule has made what must follow from the op that it replaces.
  void (*inherit)(weir_op *made, const weir_op *root);
  WEIR_RESERVED(4);
} weir_rule_semantics;

WEIR_API const weir_interface weir_rule_semantics_interface;

WEIR_END_DECLS
#endif
