// The promises of ir.h and builder.h that text cannot show.
#include "fixture.h"
#include "runner.h"
#include <weir/dialect/llvm.h>
#include <weir/internal/ir.h>
#include <weir/text.h>

static weir_module *module;

static weir_op *first_op_of(const char *text) {
  module = weir_parse(ctx, weir_str("test"), weir_str(text));
  ck_assert_msg(module, "%s", diagnostics.at);
  return weir_block_first_op(weir_op_body(weir_module_op(module)));
}

static const char *printed(const weir_op *op) {
  weir_text_buffer text = {.arena = diagnostics.arena};
  ck_assert_int_eq(weir_print(op, weir_buffer_sink(&text), NULL), WEIR_OK);
  return text.at;
}

static size_t use_count(const weir_value *value) {
  size_t count = 0;
  weir_for_each_use (use, value) {
    ck_assert_ptr_eq(weir_op_operand(weir_use_op(use), weir_use_index(use)), value);
    count++;
  }
  return count;
}

static const char diamond[] = "llvm.func @f(%c: i1, %x: i32, %y: i32) -> i32 {\n"
                              "  llvm.cond_br %c, ^a(%x, %y : i32, i32), ^a(%y, %y : i32, i32)\n"
                              "^a(%p: i32, %q: i32):\n"
                              "  %sum = llvm.add %q, %q : i32\n"
                              "  llvm.return %sum : i32\n"
                              "}";

START_TEST(builder_stops_at_its_first_error) {
  weir_block *body = weir_op_body(first_op_of("llvm.func @f(%a: i32, %b: i64) { llvm.return }"));
  weir_builder b = weir_builder_before(weir_block_first_op(body));
  b.location = weir_file_location(ctx, weir_str("here"), 3, 7);
  weir_value *mismatched = weir_llvm_add(&b, weir_block_arg(body, 0), weir_block_arg(body, 1));
  weir_value *later = weir_llvm_load(&b, weir_value_type(mismatched), mismatched);
  weir_llvm_load_set_alignment(weir_value_op(later), 4);

  ck_assert_int_eq(b.status, WEIR_FAILED);
  ck_assert_str_eq(diagnostics.at, "here:3:7: error: 'llvm.add' op mixes i32 and i64\n");
  ck_assert_ptr_eq(weir_block_first_op(body), weir_block_last_op(body));
  ck_assert_uint_eq(use_count(weir_block_arg(body, 0)), 0);
}
END_TEST

START_TEST(an_op_in_use_is_not_erased) {
  weir_op *function = first_op_of(diamond);
  const char *before = printed(function);
  weir_block *join = weir_block_next(weir_op_body(function));
  ck_assert_int_eq(weir_op_erase(weir_block_first_op(join)), WEIR_FAILED);
  ck_assert_int_eq(weir_blocks_erase((weir_blocks){&join, 1}), WEIR_FAILED);
  ck_assert_ptr_nonnull(strstr(diagnostics.at, "test:5:3: note: used by 'llvm.return'"));
  ck_assert_str_eq(printed(function), before);
  ck_assert_int_eq(weir_op_erase(function), WEIR_OK);
}
END_TEST

START_TEST(erasing_an_argument_mends_every_edge) {
  weir_op *function = first_op_of(diamond);
  weir_block *entry = weir_op_body(function);
  weir_block_erase_args(weir_block_next(entry), (bool[]){true, false});
  ck_assert_int_eq(weir_verify(function), WEIR_OK);
  ck_assert_uint_eq(use_count(weir_block_arg(entry, 1)), 0);
  ck_assert_uint_eq(use_count(weir_block_arg(entry, 2)), 2);
}
END_TEST

START_TEST(a_successor_may_be_set_from_the_ops_own_operands) {
  weir_block *entry = weir_op_body(first_op_of(diamond));
  weir_op *branch = weir_block_last_op(entry);
  weir_op_set_successor(branch, 0,
                        (weir_successor){weir_block_next(entry), weir_op_all_operands(branch)});
  ck_assert_uint_eq(weir_op_successor(branch, 0).args.count, 5);
  ck_assert_ptr_eq(weir_op_successor(branch, 0).args.at[1], weir_block_arg(entry, 1));
  ck_assert_ptr_eq(weir_op_successor(branch, 1).args.at[0], weir_block_arg(entry, 2));
  ck_assert_uint_eq(use_count(weir_block_arg(entry, 2)), 5);
}
END_TEST

START_TEST(a_clone_outlives_its_original) {
  const char *before = printed(weir_op_parent(first_op_of(diamond)));
  weir_module *copy = weir_module_clone(module);
  weir_module_destroy(module);
  ck_assert_int_eq(weir_verify(weir_module_op(copy)), WEIR_OK);
  ck_assert_str_eq(printed(weir_module_op(copy)), before);
}
END_TEST

START_TEST(symbols_follow_renaming_and_erasure) {
  weir_op *f = first_op_of("llvm.func @f()\nllvm.func @f_0()"), *other = weir_op_next(f);
  const weir_attr *name = weir_symbol_name(f);
  ck_assert_str_eq(weir_attr_string(weir_symbol_unique_name(f, weir_str("f"))).at, "f_1");
  weir_op_set_attr(other, "sym_name", name);
  ck_assert_ptr_eq(weir_symbol_lookup(f, name), other);
  ck_assert_ptr_null(weir_symbol_lookup(f, weir_string_attr(ctx, weir_str("f_0"))));
  ck_assert_int_eq(weir_verify(weir_module_op(module)), WEIR_FAILED);
  weir_op_erase(other);
  ck_assert_ptr_eq(weir_symbol_lookup(f, name), f);
}
END_TEST

START_TEST(order_holds_through_many_insertions_at_one_place) {
  weir_op *last = weir_block_first_op(weir_op_body(first_op_of("llvm.func @f() { llvm.return }")));
  weir_builder b = weir_builder_before(last);
  const weir_op *previous = weir_value_op(weir_llvm_constant_int(&b, weir_integer_type(ctx, 8), 0));
  for (int i = 0; i < 200; i++) {
    const weir_op *op = weir_value_op(weir_llvm_constant_int(&b, weir_integer_type(ctx, 8), i));
    ck_assert(weir_op_is_before(previous, op) && weir_op_is_before(op, last));
    ck_assert(!weir_op_is_before(op, previous));
    previous = op;
  }
}
END_TEST

START_TEST(a_place_too_far_to_pack_is_kept) {
  weir_location far = weir_file_location(ctx, weir_str("wide"), 2, 100000);
  weir_location inlined =
      weir_call_site_location(ctx, far, weir_binary_location(ctx, weir_str("k.spv"), 20));
  weir_position position = weir_location_position(ctx, inlined);
  ck_assert_str_eq(position.file.at, "wide");
  ck_assert_uint_eq(position.line, 2);
  ck_assert_uint_eq(position.column, 100000);
}
END_TEST

START_TEST(equal_numbers_are_one_attribute) {
  const weir_type *i8 = weir_integer_type(ctx, 8), *pair = weir_vector_type(i8, 2);
  ck_assert_ptr_eq(weir_integer_attr(i8, 255), weir_integer_attr(i8, -1));
  ck_assert_ptr_eq(weir_bits_attr(pair, WEIR_INTS(255, -1)), weir_integer_attr(pair, -1));
  ck_assert_int_eq(
      weir_attr_int(weir_integer_attr(weir_integer_type_with_sign(ctx, 8, WEIR_UNSIGNED), -1)),
      255);
}
END_TEST

START_TEST(halves_round_to_nearest_even) {
  static const struct {
    double value;
    uint64_t bits;
  } cases[] = {{1, 0x3c00},        {1 + 0x1p-11, 0x3c00}, {1 + 0x3p-11, 0x3c02}, {65519, 0x7bff},
               {65520, 0x7c00},    {0x1p-24, 1},          {0x1p-25, 0},          {0x3p-25, 2},
               {0x7ffp-25, 0x400}, {-0.0, 0x8000}};
  for (size_t i = 0; i < WEIR_COUNT_OF(cases); i++)
    ck_assert_uint_eq(weir_float_to_bits(WEIR_F16, cases[i].value), cases[i].bits);
  for (uint64_t bits = 0; bits <= 0x7c00; bits++)
    if (weir_float_to_bits(WEIR_F16, weir_float_from_bits(WEIR_F16, bits)) != bits)
      ck_abort_msg("0x%x does not come back", (unsigned)bits);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("ir");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, builder_stops_at_its_first_error);
  tcase_add_test(tests, an_op_in_use_is_not_erased);
  tcase_add_test(tests, erasing_an_argument_mends_every_edge);
  tcase_add_test(tests, a_successor_may_be_set_from_the_ops_own_operands);
  tcase_add_test(tests, a_clone_outlives_its_original);
  tcase_add_test(tests, symbols_follow_renaming_and_erasure);
  tcase_add_test(tests, order_holds_through_many_insertions_at_one_place);
  tcase_add_test(tests, a_place_too_far_to_pack_is_kept);
  tcase_add_test(tests, equal_numbers_are_one_attribute);
  tcase_add_test(tests, halves_round_to_nearest_even);
  return run_test_case(tests);
}
