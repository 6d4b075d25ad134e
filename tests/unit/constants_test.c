// Matching constants, whose bits must not depend on how their type spells its sign.
#include "runner.h"

#include <weir/dialect/spirv_ops.h>

static weir_context *ctx;
static weir_builder b;

static void set_up(void) {
  ctx = weir_context_create(NULL);
  ck_assert_int_eq(weir_context_add_dialect(ctx, &weir_spirv_dialect), WEIR_OK);
  weir_module *module = weir_module_create(ctx, (weir_location){0});
  b = weir_builder_at_end(weir_op_body(weir_module_op(module)), (weir_location){0});
}

static void tear_down(void) { weir_context_destroy(ctx); }

START_TEST(integers_extend_as_asked) {
  const weir_type *byte = weir_integer_type_with_sign(ctx, 8, (weir_signedness)_i);
  const weir_type *types[] = {byte, weir_vector_type(byte, 3)};
  for (size_t i = 0; i < WEIR_COUNT_OF(types); i++) {
    const weir_value *value = weir_spirv_constant_int(&b, types[i], 0xfe);
    int64_t as_signed = 0;
    uint64_t as_unsigned = 0;
    double real = 0;
    ck_assert(weir_value_is_int(value, &as_signed) && weir_value_is_uint(value, &as_unsigned));
    ck_assert_int_eq(as_signed, -2);
    ck_assert_uint_eq(as_unsigned, 254);
    ck_assert(!weir_value_is_float(value, &real));
  }
}
END_TEST

START_TEST(floats_are_not_integers) {
  const weir_value *value = weir_spirv_constant_float(&b, weir_float_type(ctx, WEIR_F16), -1.5);
  int64_t integer = 0;
  double real = 0;
  ck_assert(weir_value_is_float(value, &real) && real == -1.5);
  ck_assert(!weir_value_is_int(value, &integer));
}
END_TEST

START_TEST(other_values_do_not_match) {
  const weir_type *pair = weir_vector_type(weir_integer_type(ctx, 32), 2);
  weir_value *mixed = weir_spirv_constant(&b, pair, weir_bits_attr(pair, WEIR_INTS(1, 2)));
  uint64_t integer = 0;
  ck_assert(!weir_value_is_uint(mixed, &integer));
  ck_assert(!weir_value_is_uint(weir_spirv_iadd(&b, mixed, mixed), &integer));
  ck_assert_int_eq(b.status, WEIR_OK);
}
END_TEST

int main(void) {
  TCase *cases = tcase_create("constants");
  tcase_add_checked_fixture(cases, set_up, tear_down);
  tcase_add_loop_test(cases, integers_extend_as_asked, WEIR_SIGNLESS, WEIR_UNSIGNED + 1);
  tcase_add_test(cases, floats_are_not_integers);
  tcase_add_test(cases, other_values_do_not_match);
  return run_test_case(cases);
}
