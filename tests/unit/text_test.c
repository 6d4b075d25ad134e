// What text tests cannot show: bad formats, failing sinks and allocators, and unterminated input.
#include "runner.h"
#include <stdio.h>
#include <stdlib.h>
#include <weir/define.h>
#include <weir/text.h>

static const char sample[] =
    "!t = tuple<i32, !a.b<\"c\">>\n"
    "\"a.f\"() <{p = dense<[1.5e0, 0x7FC00000]> : vector<2xf32>}> ({\n"
    "^entry(%x: !t loc(#l)): // comment\n"
    "  \"a.br\"(%y#1)[^next] {s = @\"a\\0A\"::@b, r = dense_resource<r> : tensor<1xi8>} : (i1) -> "
    "()\n"
    "^next:\n"
    "  %z = builtin.unrealized_conversion_cast %x : !t to memref<?x4xf32>\n"
    "  \"a.end\"() : () -> ()\n"
    "}) : () -> ()\n"
    "%y:2 = \"a.two\"() : () -> (i1, i1)\n"
    "#l = loc(fused[\"f\":1:2, \"g\"])\n"
    "{-# dialect_resources: {builtin: {r: \"0x01\"}} #-}";

static weir_context *ctx;
static char message[512], output[4096];
static size_t allocations_left;

static void keep_error(void *data, const weir_diagnostic *diagnostic) {
  (void)data;
  if (diagnostic->severity == WEIR_ERROR)
    (void)snprintf(message, sizeof message, "%s", diagnostic->message);
}

static bool keep_output(void *data, weir_string bytes) {
  (void)data;
  return snprintf(output, sizeof output, "%.*s", (int)bytes.count, bytes.at) > 0;
}

static bool refuse_output(void *data, weir_string bytes) {
  (void)data, (void)bytes;
  return false;
}

static void *rationed(void *allocator, void *memory, size_t size) {
  (void)allocator;
  if (size && allocations_left == 0) return NULL;
  allocations_left -= size != 0;
  if (size) return realloc(memory, size);
  free(memory);
  return NULL;
}

static void set_up(void) {
  allocations_left = SIZE_MAX;
  message[0] = 0;
  ctx = weir_context_create(
      &(weir_context_options){.allow_unregistered_dialects = true, .reallocate = rationed});
  weir_context_set_handler(ctx, (weir_diagnostic_handler){keep_error, NULL});
}

static void tear_down(void) { weir_context_destroy(ctx); }

static weir_module *parse(const char *text) {
  return weir_parse(ctx, weir_str("test"), weir_str(text));
}

static const struct {
  const char *format, *problem;
} bad_formats[] = {
    {"$input `:` type($input)", "attr-dict is missing"},
    {"attr-dict", "$input is missing"},
    {"$input attr-dict", "the type of $input is neither written nor inferable"},
    {"$inptu attr-dict", "$inptu is not declared"},
    {"$input to type($input) attr-dict", "no directive 'to'"},
    {"$input `: type($input) attr-dict", "no closing '`'"},
    {"$input `a b` type($input) attr-dict", "`a b` is not a keyword or punctuation"},
    {"$input type($size) attr-dict", "type() takes operands or results"},
    {"$input quoted($size) type($input) attr-dict", "quoted() takes an enumeration"},
    {"$input (`of` $size)? type($input) attr-dict", "no '^' anchor"},
    {"($input^)? type($input) attr-dict", "the anchor $input is never absent"},
    {"$input $size^ type($input) attr-dict", "'^' marks one element"},
    {"$input ($size^) type($input) attr-dict", "expected '?'"},
    {"$input type($input)) attr-dict", "a ')' closes nothing"},
};

START_TEST(a_bad_format_is_explained) {
  const weir_op_def op = {.name = "bad.op",
                          .operands = WEIR_FIELDS({"input"}),
                          .attrs = WEIR_FIELDS({"size", &weir_i32_attr, WEIR_OPTIONAL}),
                          .format = bad_formats[_i].format};
  const weir_dialect_def dialect = {.name = "bad", .ops = WEIR_OPS(&op)};
  ck_assert_int_eq(weir_context_add_dialect(ctx, &dialect), WEIR_OK);
  ck_assert_ptr_null(parse("bad.op"));
  ck_assert_msg(strstr(message, "the format of 'bad.op' is invalid"), "%s", message);
  ck_assert_msg(strstr(message, bad_formats[_i].problem), "%s", message);
}
END_TEST

// Each prefix has an allocation of its own, so that a sanitizer sees any read past its end.
START_TEST(text_may_stop_anywhere) {
  for (size_t length = 1; length < sizeof sample; length++) {
    char *prefix = malloc(length);
    ck_assert_ptr_nonnull(prefix);
    memcpy(prefix, sample, length);
    message[0] = 0;
    weir_module *module = weir_parse(ctx, weir_str("test"), (weir_string){prefix, length});
    ck_assert(!module == (message[0] != 0));
    weir_module_destroy(module);
    free(prefix);
  }
  ck_assert_str_eq(message, "");
}
END_TEST

START_TEST(every_allocation_may_fail) {
  weir_status status = WEIR_FAILED;
  for (size_t ration = 0; status != WEIR_OK; ration++) {
    tear_down();
    set_up();
    allocations_left = ration;
    weir_module *module = parse(sample);
    if (module) status = weir_print(weir_module_op(module), (weir_sink){keep_output, NULL}, NULL);
    ck_assert_msg(status == WEIR_OK || strstr(message, "memory"), "%s", message);
    allocations_left = SIZE_MAX;
    ck_assert_ptr_nonnull(parse(sample));
  }
}
END_TEST

START_TEST(a_failing_sink_fails_the_print) {
  weir_op *op = weir_module_op(parse(sample));
  ck_assert_int_eq(weir_print(op, (weir_sink){refuse_output, NULL}, NULL), WEIR_FAILED);
}
END_TEST

START_TEST(one_op_keeps_the_names_it_has_in_its_module) {
  weir_op *root = weir_module_op(parse(sample));
  weir_op *outer = weir_block_first_op(weir_op_body(root));
  weir_op *branch = weir_block_first_op(weir_op_body(outer));
  weir_op_set_extra_attrs(branch, NULL);
  ck_assert_int_eq(weir_print(branch, (weir_sink){keep_output, NULL}, NULL), WEIR_OK);
  ck_assert_str_eq(output, "\"a.br\"(%0#1)[^bb1] : (i1) -> ()\n");
}
END_TEST

START_TEST(an_exponential_type_is_cut_short) {
  const weir_type *type = weir_integer_type(ctx, 1);
  for (int i = 0; i < 60; i++) type = weir_function_type(ctx, WEIR_TYPES(type), WEIR_TYPES(type));
  ck_assert_uint_lt(strlen(weir_type_text(type)), 2 << 20);
  ck_assert_ptr_nonnull(strstr(weir_type_text(type), "..."));

  weir_op *root = weir_module_op(parse(""));
  weir_op_set_attr(root, "a.b", weir_type_attr(type));
  ck_assert_int_eq(weir_print(root, (weir_sink){keep_output, NULL}, NULL), WEIR_FAILED);
  ck_assert_msg(strstr(message, "limit of 64 MiB"), "%s", message);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("text");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_loop_test(tests, a_bad_format_is_explained, 0, WEIR_COUNT_OF(bad_formats));
  tcase_add_test(tests, text_may_stop_anywhere);
  tcase_add_test(tests, every_allocation_may_fail);
  tcase_add_test(tests, a_failing_sink_fails_the_print);
  tcase_add_test(tests, one_op_keeps_the_names_it_has_in_its_module);
  tcase_add_test(tests, an_exponential_type_is_cut_short);
  return run_test_case(tests);
}
