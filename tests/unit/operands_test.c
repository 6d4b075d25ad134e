// Use lists stay true while an op's operands outgrow the room inside it, and shrink again.
#include "runner.h"
#include <weir/builder.h>

enum { MOST_OPERANDS = 20 };

static size_t check_uses(const weir_value *value, const weir_op *user) {
  size_t count = 0;
  weir_for_each_use (use, value) {
    ck_assert_ptr_eq(weir_use_op(use), user);
    ck_assert_ptr_eq(weir_op_operand(user, weir_use_index(use)), value);
    count++;
  }
  return count;
}

static weir_op *build_cast(weir_builder *b, weir_values operands) {
  const weir_type *type = weir_integer_type(b->context, 32);
  return weir_build(b, &(weir_op_spec){.def = &weir_builtin_cast_op,
                                       .operands = operands,
                                       .results = WEIR_TYPES(type, type)});
}

START_TEST(uses_know_their_op_and_index) {
  weir_context *ctx = weir_context_create(NULL);
  weir_module *module = weir_module_create(ctx, (weir_location){0});
  weir_builder b = weir_builder_at_end(weir_op_body(weir_module_op(module)), (weir_location){0});
  weir_values sources = weir_op_results(build_cast(&b, WEIR_NO_VALUES));
  weir_value *alternating[MOST_OPERANDS];
  for (size_t i = 0; i < MOST_OPERANDS; i++) alternating[i] = sources.at[i % 2];

  weir_op *user = build_cast(&b, (weir_values){alternating, (size_t)_i});
  weir_op_set_attr(user, "note", weir_unit_attr(ctx));
  for (size_t step = 0, count = (size_t)_i; step < MOST_OPERANDS; step++) {
    ck_assert_uint_eq(check_uses(sources.at[0], user), (count + 1) / 2);
    ck_assert_uint_eq(check_uses(sources.at[1], user), count / 2);
    count = (count + 7) % MOST_OPERANDS;
    weir_op_set_operand_field(user, 0, (weir_values){alternating, count});
  }
  weir_value_replace_uses(sources.at[0], sources.at[1]);
  ck_assert_uint_eq(check_uses(sources.at[1], user), (size_t)_i);
  ck_assert_ptr_nonnull(weir_op_attr(user, "note"));
  ck_assert_int_eq(weir_op_erase(user), WEIR_OK);
  ck_assert_ptr_null(weir_value_first_use(sources.at[1]));
  weir_context_destroy(ctx);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("operands");
  tcase_add_loop_test(tests, uses_know_their_op_and_index, 0, 10);
  return run_test_case(tests);
}
