// shift.c: the same pattern as a rule, and a second one.
#include <weir/dialect/spirv.h>
#include <weir/plugin.h>
#include <weir/rules.h>

static const weir_rule_set rules = WEIR_RULE_SET(
    &weir_spirv_dialect, "UDiv(x, #n) => ShiftRightLogical(x, #(log2(n))) if power_of_two(n)",
    "SDiv(x, 2) => ShiftRightArithmetic(x, 1)");

static const weir_patterns patterns = WEIR_PATTERNS({.rules = &rules});

static weir_status run(weir_pass *pass) { return weir_apply_patterns(pass->root, &patterns, NULL); }

static const weir_pass_def shift_pass = {
    .name = "shift", .summary = "Divides by shifting.", .run = run, .patterns = &patterns};

WEIR_PLUGIN(.passes = WEIR_PASSES(&shift_pass));
