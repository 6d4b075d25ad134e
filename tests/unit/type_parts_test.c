// Conversions that go through aggregates and attributes by themselves, and data for included sets.
#include "runner.h"
#include <weir/conversion.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>
#include <weir/text.h>

static weir_status widen_half(weir_type_query *query, const weir_type *type) {
  if (weir_bit_width(type) != 16) return WEIR_NO_MATCH;
  return weir_type_becomes(query, weir_float_type(weir_type_context(type), WEIR_F32));
}

static weir_status split_long(weir_type_query *query, const weir_type *type) {
  if (weir_bit_width(type) != 64) return WEIR_NO_MATCH;
  return weir_type_becomes(query,
                           weir_vector_type(weir_integer_type(weir_type_context(type), 32), 2));
}

static weir_status count_and_convert(weir_builder *b, const weir_match *m) {
  ++*(int *)m->data;
  return weir_convert_op_types(b, m);
}

static int own_count;
static const weir_patterns counted = WEIR_PATTERNS({.rewrite = count_and_convert});
static const weir_type_converter converter = {
    .rules = WEIR_TYPE_RULES({.root = &weir_float_type_def, .convert = widen_half},
                             {.root = &weir_integer_type_def, .convert = split_long}),
    .converts_parts = true};
static const weir_conversion conversion = {
    .target = {.rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &converter,
    .patterns = WEIR_PATTERNS({.include = &counted, .arg_pointer = &own_count})};

static void keep_message(void *data, const weir_diagnostic *diagnostic) {
  weir_append(data, weir_str(diagnostic->message));
}

#define GLOBAL(type) "spirv.GlobalVariable @g : !spirv.ptr<" type ", Private>"
#define CONSTANT(text) "spirv.func @f() \"None\" { %c = spirv.Constant " text "\n spirv.Return }"

static const struct {
  const char *input, *expected;
} cases[] = {
    {GLOBAL("!spirv.struct<(!spirv.array<4 x vector<2xf16>>, i64)>"),
     "!spirv.struct<(!spirv.array<4 x vector<2xf32>>, vector<2xi32>)>"},
    {GLOBAL("!spirv.array<4 x i64, stride=8>"), "!spirv.array<4 x vector<2xi32>, stride=8>"},
    {GLOBAL("!spirv.struct<L, (f16, !spirv.ptr<!spirv.struct<L>, Private>)>"), "(f32, !spirv.ptr<"},
    {GLOBAL("!spirv.struct<Same, (f32, !spirv.ptr<!spirv.struct<Same>, Private>)>"), "<Same, (f32"},
    {"spirv.func @f(%a: f16) -> f16 \"None\" { spirv.ReturnValue %a : f16 }", "f32) -> f32"},
    {CONSTANT("dense<[1.5, 0.25]> : vector<2xf16>"),
     "[1.500000e+00, 2.500000e-01]> : vector<2xf32>"},
    {CONSTANT("0x200000001 : i64"), "dense<[1, 2]> : vector<2xi32>"},
    {CONSTANT("[1, 0] : !spirv.array<2 x i64>"), "[dense<[1, 0]> : vector<2xi32>, dense<0>"},
    {GLOBAL("!spirv.array<4 x f16, stride=2>"), "its explicit layout would no longer fit"},
    {GLOBAL("!spirv.struct<(f16 [0], f16 [2])>"), "its explicit layout would no longer fit"},
    {GLOBAL("vector<2xi64>"), "its elements would not be scalars"},
};

START_TEST(converts_or_says_why_not) {
  weir_context *ctx = weir_context_create(NULL);
  weir_context_add_dialect(ctx, &weir_spirv_dialect);
  weir_text_buffer text = {.arena = weir_arena_create(ctx)};
  weir_context_set_handler(ctx, (weir_diagnostic_handler){keep_message, &text});
  const char *input =
      weir_arena_format(text.arena, "spirv.module Logical GLSL450 {%s}", cases[_i].input);
  weir_module *module = weir_parse(ctx, weir_str("test"), weir_str(input));
  ck_assert_msg(module, "%s", text.at);
  weir_op *root = weir_module_op(module);
  if (weir_convert_full(root, &conversion) == WEIR_OK && weir_verify(root) == WEIR_OK)
    ck_assert_int_eq(weir_print(root, weir_buffer_sink(&text), NULL), WEIR_OK);
  ck_assert_msg(strstr(text.at, cases[_i].expected), "%s", text.at);
  ck_assert(own_count > 0 || strstr(cases[_i].input, "Same"));
  weir_context_destroy(ctx);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("type parts");
  tcase_add_loop_test(tests, converts_or_says_why_not, 0, WEIR_COUNT_OF(cases));
  return run_test_case(tests);
}
