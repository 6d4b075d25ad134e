// test-rule applies one rule from the command line. test-wrong-rules has rules for the prover to
// refute, each for a reason of its own.
#include <weir/dialect/spirv.h>
#include <weir/internal/ir.h>
#include <weir/pass.h>
#include <weir/rules.h>

WEIR_API const weir_pass_def test_rule_pass, test_wrong_rules_pass;

static weir_status apply_rule(weir_pass *pass) {
  weir_arena *lasting = weir_context_arena(pass->context);
  const char *text = weir_arena_format(lasting, "%s", weir_pass_string(pass, "rule"));
  weir_rule_set *set = WEIR_NEW(lasting, weir_rule_set, 1);
  set->dialect =
      weir_context_find_dialect(pass->context, weir_str(weir_pass_string(pass, "dialect")));
  set->rules =
      (weir_names){(const char **)weir_arena_copy(lasting, (void *)&text, 1, sizeof text), 1};
  weir_patterns patterns = WEIR_PATTERNS({.rules = set});
  return weir_apply_patterns(pass->root, &patterns, NULL);
}

const weir_pass_def test_rule_pass = {
    .name = "test-rule",
    .summary = "Applies a rule.",
    .options = WEIR_OPTIONS({.name = "rule"}, {.name = "dialect", .default_value = "spirv"}),
    .run = apply_rule};

// clang-format off
static const weir_rule_set wrong_rules = WEIR_RULE_SET(&weir_spirv_dialect,
    "SDiv(x, #n) => ShiftRightArithmetic(x, #(log2(n))) if power_of_two(n)",
    "BitwiseAnd(x, 0xffffffff) => x",
    "Select(c, x, false) => LogicalAnd(c, x)",
    "ISub(x, x) => UMod(x, x)",
    "UConvert(UConvert(x)) => UConvert(x) if width(x) == 8",
    "ShiftLeftLogical(x, #n) => 0 if n < width(x) && n > 62",
    "FAdd(x, 0) => x",
    "FMul(x, 0) => 0 needs nsz",
    "FSub(FSub(x, y), z) => FSub(x, FSub(y, z)) needs reassoc",
    "BitReverse(BitReverse(x)) => x",
    "IAdd(x, 0) => y");
// clang-format on

static const weir_patterns wrong_patterns = WEIR_PATTERNS({.rules = &wrong_rules});

static weir_status apply_wrong_rules(weir_pass *pass) {
  return weir_apply_patterns(pass->root, &wrong_patterns, NULL);
}

const weir_pass_def test_wrong_rules_pass = {.name = "test-wrong-rules",
                                             .summary = "Applies rules that do not hold.",
                                             .run = apply_wrong_rules,
                                             .patterns = &wrong_patterns};
