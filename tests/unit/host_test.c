// Weir in someone else's process: the caller's floating-point mode, and slips in the use of the
// API.
#include "fixture.h"
#include "runner.h"
#include <fenv.h>
#include <weir/conversion.h>
#include <weir/dialect/llvm.h>
#include <weir/dialect/spirv.h>
#include <weir/internal/ir.h>
#include <weir/internal/scalar_text.h>
#include <weir/pass.h>
#include <weir/text.h>

static weir_op *parse_function(void) {
  static const char text[] = "llvm.func @f(%x: f32) -> f32 {\n"
                             "  %a = llvm.mlir.constant(1.0 : f32) : f32\n"
                             "  %b = llvm.mlir.constant(1.0e-10 : f32) : f32\n"
                             "  %c = llvm.fadd %a, %b : f32\n"
                             "  %d = llvm.fsub %c, %b : f32\n"
                             "  llvm.return %d : f32\n"
                             "}\n";
  weir_module *module = weir_parse(ctx, weir_str("test"), weir_str(text));
  ck_assert_msg(module, "%s", diagnostics.at);
  return weir_block_first_op(weir_op_body(weir_module_op(module)));
}

static weir_op *return_of(const weir_op *function) {
  return weir_block_last_op(weir_op_body(function));
}

/// Also forgets it.
static void expect_error(const char *text) {
  ck_assert_msg(strstr(diagnostics.at, text), "'%s' is not in: %s", text, diagnostics.at);
  diagnostics.at[diagnostics.count = 0] = 0;
}

static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

START_TEST(folding_ignores_and_keeps_the_callers_mode) {
  fesetround(roundings[_i]);
  feclearexcept(FE_ALL_EXCEPT);
  weir_op *function = parse_function();
  ck_assert_int_eq(weir_apply_patterns(function, NULL, NULL), WEIR_OK);
  ck_assert_int_eq(fetestexcept(FE_ALL_EXCEPT), 0);
  ck_assert_int_eq(fegetround(), roundings[_i]);
  const weir_attr *result = weir_value_constant(weir_op_operand(return_of(function), 0));
  ck_assert_int_eq(weir_attr_int(result), 0x3f800000);
  const weir_type *f32 = weir_float_type(ctx, WEIR_F32);
  ck_assert_int_eq(weir_attr_int(weir_float_attr(f32, 0.1)), 0x3dcccccd);
  ck_assert_int_eq(weir_attr_int(weir_float_attr(f32, 0.7)), 0x3f333333);
}
END_TEST

START_TEST(numbers_are_rounded_once_and_must_fit) {
  static const struct {
    const char *type, *text;
    bool fits;
    int64_t bits;
  } cases[] = {
      {"f16", "1.00048828125", true, 0x3c00}, // A tie, and then a hair above it.
      {"f16", "1.00048828125000000000001", true, 0x3c01},
      {"f32", "1.00000005960464477539062501", true, 0x3f800001},
      {"f64", "0.1", true, 0x3fb999999999999a},
      {"f32", "-0x1.8p1", true, 0xc0400000},
      {"f32", "1e-999", true, 0},
      {"f16", "-inf", true, 0xfc00},
      {"f16", "65520", false, 0},
      {"f64", "1e999", false, 0},
      {"f32", "1,5", false, 0},
      {"f32", "", false, 0},
      {"i8", "255", true, 255},
      {"i8", "-128", true, -128},
      {"i8", "-129", false, 0},
      {"si8", "128", false, 0},
      {"si8", "0xFF", true, 255},
      {"ui8", "-1", false, 0},
      {"i64", "010", true, 10},
      {"i64", "18446744073709551616", false, 0},
      {"i32", "0x", false, 0},
      {"i32", "1e3", false, 0},
      {"i1", "True", true, 1},
      {"i1", "2", false, 0},
  };
  fesetround(roundings[_i]);
  for (size_t i = 0; i < WEIR_COUNT_OF(cases); i++) {
    const char *text =
        weir_arena_format(diagnostics.arena, "module attributes {a.t = %s} {}", cases[i].type);
    weir_module *holder = weir_parse(ctx, weir_str("type"), weir_str(text));
    const weir_type *type = weir_attr_type(weir_op_attr(weir_module_op(holder), "a.t"));
    int64_t bits;
    bool fits = weir_read_scalar_text(cases[i].text, type, &bits);
    ck_assert_msg(fits == cases[i].fits && (!fits || bits == cases[i].bits), "%s", cases[i].text);
  }
}
END_TEST

START_TEST(a_part_that_is_not_there_is_not_set) {
  weir_op *function = parse_function(), *last = return_of(function);
  weir_block *body = weir_op_body(function);
  weir_op_set_operand(last, 1, weir_block_arg(body, 0));
  expect_error("'llvm.return' op has no operand #1 to set");
  weir_op_set_operand_field(last, 7, WEIR_NO_VALUES);
  expect_error("has no operand field #7");
  weir_op_set_attr_field(last, 7, weir_unit_attr(ctx));
  expect_error("has no attribute field #7");
  weir_op_set_successor(last, 0, (weir_successor){.block = body});
  expect_error("has no successor #0");
  weir_op_set_reference(last, 0, body);
  expect_error("has no block reference #0");
  ck_assert_uint_eq(weir_op_operand_field(last, 7).count, 0);
  ck_assert_int_eq(weir_verify(function), WEIR_OK);
}
END_TEST

START_TEST(nothing_moves_to_where_it_cannot_be) {
  weir_op *function = parse_function(), *other = parse_function();
  weir_block *body = weir_op_body(function);
  weir_op_move(return_of(other), body, NULL);
  expect_error("cannot be moved to another module");
  weir_op_move(function, body, NULL);
  expect_error("cannot be moved into itself");
  weir_op_move(return_of(function), body, function);
  expect_error("cannot be moved ahead of an op of another block");
  weir_region_move_blocks(weir_op_region(other, 0), weir_op_region(function, 0), NULL);
  expect_error("a block cannot be moved to another module");
  weir_block_move(weir_op_block(function), weir_op_region(function, 0), NULL);
  expect_error("a block cannot be moved into itself");
  ck_assert_int_eq(weir_verify(function), WEIR_OK);
  ck_assert_int_eq(weir_verify(other), WEIR_OK);
}
END_TEST

START_TEST(the_builder_refuses_constants_that_do_not_fit) {
  const weir_builder start = weir_builder_before(return_of(parse_function()));
  const weir_type *i32 = weir_integer_type(ctx, 32), *i32x4 = weir_vector_type(i32, 4);
  weir_builder b = start;
  weir_spirv_constant_int(&b, weir_float_type(ctx, WEIR_F16), 1);
  expect_error("an integer constant cannot have type f16");
  b = start;
  weir_spirv_constant_float(&b, i32x4, 1);
  expect_error("a float constant cannot have type vector<4xi32>");
  ck_assert_ptr_null(weir_float_attr(i32, 1));
  b = start;
  weir_llvm_constant(&b, i32x4, weir_bits_attr(i32x4, WEIR_INTS(1, 2, 3)));
  expect_error("has 3 elements, but the type vector<4xi32>");
  weir_context *other = weir_context_create(NULL);
  b = start;
  weir_llvm_constant_int(&b, weir_integer_type(other, 32), 1);
  expect_error("of another context");
  weir_context_destroy(other);
}
END_TEST

START_TEST(a_type_from_a_list_needs_one_type_there) {
  static const weir_field terms = {.name = "terms", .arity = WEIR_VARIADIC};
  static const weir_field result = {.name = "result", .type_from = "terms"};
  static const weir_op_def sum = {
      .name = "list.sum", .operands = {&terms, 1}, .results = {&result, 1}};
  weir_builder b = weir_builder_before(return_of(parse_function()));
  weir_value *x = weir_block_arg(b.block, 0),
             *y = weir_llvm_constant_int(&b, weir_integer_type(ctx, 8), 1);
  weir_build(&b, &(weir_op_spec){.def = &sum, .operands = WEIR_VALUES(x, x, x)});
  ck_assert_int_eq(b.status, WEIR_OK);
  weir_build(&b, &(weir_op_spec){.def = &sum, .operands = WEIR_VALUES(x, x, y)});
  expect_error("'list.sum' op mixes f32 and i8");
}
END_TEST

static weir_status keep_left(weir_builder *b, const weir_match *m) {
  weir_match copy = *m, made = {.op = m->op, .operands = m->operands};
  ck_assert_ptr_eq(weir_converted_operand(&made, 1).at[0], m->operands.at[1]);
  ck_assert_ptr_eq(weir_match_arena(&made), weir_match_arena(m));
  ck_assert_uint_eq(weir_converted_operand(&copy, 2).count, 0);
  return weir_replace(b, copy.op, weir_converted_operands(&copy).at[0]);
}

static weir_status run_with_copies(weir_pass *pass) {
  weir_pass copy = *pass;
  ck_assert_int_eq(weir_pass_int(&copy, "n"), 7);
  weir_patterns set = WEIR_PATTERNS({.root = &weir_llvm_fsub_op, .rewrite = keep_left});
  return weir_apply_patterns(copy.root, &set, &(weir_greedy_options){.no_folding = true});
}

START_TEST(a_match_and_a_pass_may_be_copied) {
  weir_pass_def pass = {
      .name = "copies",
      .options = WEIR_OPTIONS({.name = "n", .kind = WEIR_OPTION_INT, .default_value = "7"}),
      .run = run_with_copies};
  weir_op *function = parse_function();
  ck_assert_int_eq(weir_run_pass(function, &pass, NULL), WEIR_OK);
  ck_assert(weir_op_is(weir_value_op(weir_op_operand(return_of(function), 0)), &weir_llvm_fadd_op));
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("host");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_loop_test(tests, folding_ignores_and_keeps_the_callers_mode, 0, 4);
  tcase_add_loop_test(tests, numbers_are_rounded_once_and_must_fit, 0, 4);
  tcase_add_test(tests, a_part_that_is_not_there_is_not_set);
  tcase_add_test(tests, nothing_moves_to_where_it_cannot_be);
  tcase_add_test(tests, the_builder_refuses_constants_that_do_not_fit);
  tcase_add_test(tests, a_type_from_a_list_needs_one_type_there);
  tcase_add_test(tests, a_match_and_a_pass_may_be_copied);
  return run_test_case(tests);
}
