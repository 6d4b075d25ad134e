// --test-greedy: the greedy driver, with a few patterns.
#include "rationing.h"
#include "test_dialect.h"
#include "test_ops.h"

static weir_status get_from_pair(weir_builder *b, const weir_match *m) {
  const weir_op *pair = weir_value_op(m->operands.at[0]);
  const weir_attr *index = weir_value_constant(m->operands.at[1]);
  if (!weir_op_is(pair, &test_make_pair_op) || !index) return WEIR_NO_MATCH;
  return weir_replace(b, m->op, weir_op_operand(pair, weir_attr_int(index) != 0));
}

/// (x + c) + d becomes x + (c + d), if nothing else needs x + c.
static weir_status gather_constants(weir_builder *b, const weir_match *m) {
  weir_value *left = m->operands.at[0], *right = m->operands.at[1];
  const weir_op *inner = weir_value_op(left);
  if (!weir_op_is(inner, &test_add_op) || !weir_value_has_one_use(left) ||
      !weir_value_constant(right) || !weir_value_constant(test_add_right(inner)))
    return WEIR_NO_MATCH;
  weir_value *sum = test_add(b, test_add_right(inner), right);
  return weir_replace(b, m->op, test_add(b, test_add_left(inner), sum));
}

static weir_status substitute(weir_builder *b, const weir_match *m) {
  const test_substitute_methods *methods = weir_op_interface(m->op, &test_substitute_interface);
  return methods ? weir_replace(b, m->op, methods->build(b, m->op)) : WEIR_NO_MATCH;
}

static const weir_patterns patterns =
    WEIR_PATTERNS({.root = &test_get_op, .rewrite = get_from_pair},
                  {.root = &test_add_op, .rewrite = gather_constants}, {.rewrite = substitute},
                  {.include = &test_faulty_patterns});

static weir_status apply(weir_pass *pass) {
  weir_greedy_options options = {.no_folding = !weir_pass_bool(pass, "fold"),
                                 .simplify_regions = weir_pass_bool(pass, "simplify-regions")};
  return weir_apply_patterns(pass->root, &patterns, &options);
}

static weir_status run(weir_pass *pass) { return test_run_rationed(pass, apply); }

const weir_pass_def test_greedy_pass = {
    .name = "test-greedy",
    .summary = "Applies the test dialect's patterns until nothing changes",
    .options = WEIR_OPTIONS(
        {.name = "fold", .kind = WEIR_OPTION_BOOL, .summary = "Folds", .default_value = "true"},
        {.name = "simplify-regions", .kind = WEIR_OPTION_BOOL, .summary = "Cleans up blocks"},
        TEST_ALLOW_OPTION),
    .run = run,
};
