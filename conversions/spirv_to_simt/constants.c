// The module's constants that are still symbols after specialization: those that hold or compute
// addresses, packed data, and those whose value depends on the entry point's float controls.
//
// A kernel computes each one at its start, with the ordinary op.
#include "lowering.h"
#include <weir/internal/spirv_grammar.h>

weir_constant_expression weir_constant_expression_of(const weir_op *symbol) {
  weir_constant_expression expression = {WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT, {0}};
  if (weir_op_is(symbol, &weir_spirv_spec_constant_composite_op)) {
    expression.arguments = weir_attr_elements(weir_op_attr(symbol, "constituents"));
    return expression;
  }
  if (weir_op_is(symbol, &weir_spirv_spec_constant_composite_replicate_ext_op)) {
    weir_attrs fields = weir_op_attr_fields(symbol);
    return (weir_constant_expression){WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT_REPLICATE_EXT,
                                      {fields.at + fields.count - 1, 1}};
  }
  bool is_op = weir_op_is(symbol, &weir_spirv_spec_constant_op_op);
  if (!is_op && !weir_op_is(symbol, &weir_spirv_declaration_op))
    return (weir_constant_expression){0};
  weir_spirv_opcode opcode = (weir_spirv_opcode)weir_attr_int(weir_op_attr(symbol, "opcode"));
  expression.arguments = weir_attr_elements(weir_op_attr(symbol, "arguments"));
  if (opcode == WEIR_SPIRV_OPCODE_CONSTANT_COMPOSITE_REPLICATE_EXT)
    expression.opcode = WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT_REPLICATE_EXT;
  else if (opcode != WEIR_SPIRV_OPCODE_CONSTANT_COMPOSITE)
    expression.opcode = is_op ? opcode : WEIR_SPIRV_OPCODE_NOP;
  return expression;
}

typedef struct resolver {
  const weir_lowering *lowering;
  weir_builder b;  ///< At the kernel's start, with the location of the reference in hand.
  weir_map values; ///< From a symbol's op.
} resolver;

static weir_value *value_of(resolver *r, const weir_attr *operand, unsigned depth);

/// OpConstantDataKHR packs an array's integers into words, from the lowest bits on.
static weir_value *unpack_data(resolver *r, const weir_type *type, weir_attrs words) {
  const weir_type *element = weir_is_spirv_array(type) ? weir_spirv_element_type(type, 0) : NULL;
  size_t count = weir_spirv_element_count(type), size = element ? weir_bit_width(element) / 8 : 0;
  if (!size || size > 8 || count * size > words.count * 4)
    return weir_builder_fail(&r->b, "%zu words of constant data do not make a %s", words.count,
                             weir_type_text(type));
  const weir_attr **elements = WEIR_NEW(r->lowering->arena, const weir_attr *, count);
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    for (size_t at = (i + 1) * size; at-- > i * size;)
      bits = bits << 8 | (uint8_t)(weir_attr_int(words.at[at / 4]) >> at % 4 * 8);
    elements[i] = weir_bits_attr(element, WEIR_INTS((int64_t)bits));
  }
  return weir_spirv_constant(&r->b, type,
                             weir_array_attr(r->b.context, (weir_attrs){elements, count}));
}

static weir_value *compute(resolver *r, const weir_op *symbol, unsigned depth) {
  weir_builder *b = &r->b;
  weir_arena *arena = r->lowering->arena;
  weir_constant_expression expression = weir_constant_expression_of(symbol);
  enum { CONSTANT_DATA = 5147 }; // Older grammars lack it.
  if (weir_attr_int(weir_op_attr(symbol, "opcode")) == CONSTANT_DATA)
    return unpack_data(r, weir_spirv_symbol_type(symbol), expression.arguments);
  const weir_spirv_instruction *instruction =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, expression.opcode);
  const weir_op_def *def = instruction ? weir_spirv_instruction_op_def(instruction) : NULL;
  if (!def || expression.opcode == WEIR_SPIRV_OPCODE_NOP)
    return weir_builder_fail(b, "the kernel needs the value of %s, which is not specialized",
                             weir_attr_text(weir_symbol_attr(weir_symbol_name(symbol))));

  weir_value_vector operands = {0};
  weir_int_vector literals = {0};
  for (size_t i = 0; i < expression.arguments.count && !b->status; i++) {
    const weir_attr *argument = expression.arguments.at[i];
    if (weir_spirv_is_literal(argument)) weir_push(arena, &literals, weir_attr_int(argument));
    else weir_push(arena, &operands, value_of(r, argument, depth + 1));
  }
  const weir_attr *indices = weir_spirv_words_attr(b->context, WEIR_AS(weir_ints, literals));
  weir_op *op = weir_build(b, &(weir_op_spec){.def = def,
                                              .operands = WEIR_AS(weir_values, operands),
                                              .results = WEIR_TYPES(weir_spirv_symbol_type(symbol)),
                                              .attrs = {&indices, literals.count > 0}});
  weir_attrs decorations = weir_spirv_op_decorations(symbol);
  for (size_t i = 0; i < decorations.count && !b->status; i++)
    weir_spirv_decorate(op, decorations.at[i]);
  return weir_op_result(op, 0);
}

static weir_value *value_of(resolver *r, const weir_attr *operand, unsigned depth) {
  weir_builder *b = &r->b;
  if (weir_spirv_typed_value(operand))
    return weir_spirv_constant(b, weir_spirv_typed_type(operand), weir_spirv_typed_value(operand));
  if (weir_attr_is(operand, &weir_type_attr_def))
    return weir_spirv_operand(b, weir_none_type(b->context), operand);
  const weir_op *symbol = weir_attr_is(operand, &weir_symbol_attr_def)
                              ? weir_symbol_lookup(r->lowering->module, operand)
                              : NULL;
  const weir_type *type = weir_spirv_symbol_type(symbol);
  if (!type) return weir_builder_fail(b, "%s is not a constant", weir_attr_text(operand));
  if (depth > WEIR_MAX_NESTING)
    return weir_builder_fail(b, "a constant passes the limit of %d nested ops", WEIR_MAX_NESTING);
  if (weir_constant_of_symbol(symbol))
    return weir_spirv_constant(b, type, weir_constant_of_symbol(symbol));
  if (weir_op_is(symbol, &weir_spirv_global_variable_op))
    return weir_spirv_addressof(b, type, operand);
  weir_value *value = weir_map_get(&r->values, WEIR_KEY(symbol));
  if (!value) value = compute(r, symbol, depth);
  weir_map_put(r->lowering->arena, &r->values, WEIR_KEY(symbol), value);
  return value;
}

weir_status weir_resolve_constants(const weir_lowering *lowering) {
  weir_op *start = weir_block_first_op(weir_op_body(lowering->kernel));
  resolver r = {.lowering = lowering, .b = weir_builder_before(start)};
  weir_op_vector references = {0};
  weir_for_each_op_within (op, lowering->kernel) {
    if (!weir_op_is(op, &weir_spirv_referenceof_op)) continue;
    r.b.location = weir_op_location(op);
    weir_value *value = value_of(&r, weir_op_attr(op, "spec_const"), 0);
    if (r.b.status) return r.b.status;
    weir_value_replace_uses(weir_op_result(op, 0), value);
    weir_push(lowering->arena, &references, op);
  }
  while (references.count) weir_op_erase(weir_pop(&references));
  return WEIR_OK;
}
