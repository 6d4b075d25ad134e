// Patterns that break the rules or loop, which both drivers must catch.
#include "test_dialect.h"
#include "test_ops.h"

static weir_status misbehave(weir_builder *b, const weir_match *m) {
  weir_value *result = weir_op_result(m->op, 0);
  const weir_attr *one = weir_integer_attr(weir_value_type(result), 1);
  switch ((test_rule)test_misuse_kind(m->op)) {
  case TEST_CHANGE_THEN_DECLINE: test_constant(b, one); return weir_no_match(b, "too late");
  case TEST_SUCCEED_IDLY: return WEIR_OK;
  case TEST_FAIL_SILENTLY: return WEIR_FAILED;
  case TEST_ERASE_USED: return weir_erase(b, m->op);
  case TEST_ERASE_DIRECTLY: return weir_op_erase(m->op);
  case TEST_REPLACE_BY_ITSELF: return weir_replace(b, m->op, result);
  case TEST_REPLACE_BY_TWO: return weir_replace_all(b, m->op, WEIR_VALUES(result, result));
  case TEST_BUILD_WRONGLY: break;
  }
  weir_value *other = test_constant(b, weir_bool_attr(b->context, true));
  return weir_replace(b, m->op, test_add(b, result, other));
}

/// Never ends if the count starts below zero.
static weir_status count_down(weir_builder *b, const weir_match *m) {
  int64_t count = test_countdown_count(m->op);
  if (count != 0) test_countdown(b, count - 1);
  return weir_erase(b, m->op);
}

const weir_patterns test_faulty_patterns =
    WEIR_PATTERNS({.root = &test_misuse_op, .rewrite = misbehave},
                  {.root = &test_countdown_op, .rewrite = count_down, .recursive = true},
                  {.root = &test_ping_op, .becomes = &test_pong_op, .name = "serve"},
                  {.root = &test_pong_op, .becomes = &test_ping_op, .name = "return"});
