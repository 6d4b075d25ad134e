// emulate_i64.c: 64-bit sums and products on pairs of 32-bit words. Buffers, variables, functions
// and constants follow by themselves.
#include <weir/conversion.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/plugin.h>

static weir_status split(weir_type_query *query, const weir_type *type) {
  if (weir_bit_width(type) != 64) return WEIR_NO_MATCH;
  const weir_type *word = weir_integer_type(weir_type_context(type), 32);
  return weir_type_becomes(query, weir_vector_type(word, 2));
}

static weir_value *word(weir_builder *b, weir_value *pair, int which) {
  const weir_attr *index = weir_integer_attr(weir_integer_type(b->context, 32), which);
  return weir_spirv_composite_extract(b, pair, weir_array_attr(b->context, WEIR_ATTRS(index)));
}

static weir_status add_or_multiply(weir_builder *b, const weir_match *m) {
  weir_value *x = word(b, m->operands.at[0], 0), *x_high = word(b, m->operands.at[0], 1);
  weir_value *y = word(b, m->operands.at[1], 0), *y_high = word(b, m->operands.at[1], 1);
  const weir_type *i32 = weir_value_type(x), *pair = weir_converted_result_type(m);
  const weir_type *both = weir_spirv_plain_struct_type(b->context, WEIR_TYPES(i32, i32));
  bool adds = weir_op_is(m->op, &weir_spirv_iadd_op);
  weir_value *low = (adds ? weir_spirv_iadd_carry : weir_spirv_umul_extended)(b, both, x, y);
  if (!adds) x_high = weir_spirv_imul(b, x_high, y), y_high = weir_spirv_imul(b, y_high, x);
  weir_value *high = weir_spirv_iadd(b, word(b, low, 1), weir_spirv_iadd(b, x_high, y_high));
  weir_value *result = weir_spirv_composite_construct(b, pair, WEIR_VALUES(word(b, low, 0), high));
  return weir_replace(b, m->op, result);
}

static weir_status move(weir_builder *b, const weir_match *m) {
  if (weir_op_has_trait(m->op, WEIR_ELEMENTWISE | WEIR_CONVERGENT))
    return weir_no_match(b, "it is arithmetic");
  return weir_convert_op_types(b, m);
}

static const weir_type_converter types = {
    .rules = WEIR_TYPE_RULES({.root = &weir_integer_type_def, .convert = split}),
    .converts_parts = true};

static const weir_conversion emulation = {
    .target = {.rules = WEIR_RULES({.dialect = &weir_spirv_dialect, .if_types_are_legal = true})},
    .types = &types,
    .patterns = WEIR_PATTERNS(
        {.root = &weir_spirv_iadd_op, .rewrite = add_or_multiply},
        {.root = &weir_spirv_imul_op, .rewrite = add_or_multiply},
        {.root = &weir_spirv_bitwise_xor_op, .rewrite = weir_convert_op_types}, {.rewrite = move})};

static weir_status run(weir_pass *pass) { return weir_convert_partial(pass->root, &emulation); }

static const weir_pass_def pass = {.name = "emulate-i64", .run = run};

WEIR_PLUGIN(.passes = WEIR_PASSES(&pass));
