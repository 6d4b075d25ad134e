// SPV_EXT_long_vector: vectors of any length, which may be given by an id, become builtin ones.
#include "lowering.h"
#include <weir/internal/spirv_substitution.h>
#include <weir/passes.h>

// Older grammars lack these numbers.
enum { LONG_VECTOR_CAPABILITY = 5425, TYPE_VECTOR_ID = 5288 };

static bool is_long_vector(const weir_type *type) {
  if (weir_spirv_type_opcode(type) == WEIR_SPIRV_OPCODE_TYPE_VECTOR)
    return !weir_is_vector(type) && weir_bit_width(weir_spirv_element_type(type, 0));
  return (int)weir_spirv_type_opcode(type) == TYPE_VECTOR_ID;
}

static int64_t length_of(const weir_type *long_vector) {
  const weir_attr *length = weir_spirv_type_operands(long_vector).at[1];
  return weir_attr_is(length, &weir_integer_attr_def) ? weir_attr_int(length) : 0;
}

static const weir_type *note_if_empty(const weir_type *type, void *found) {
  *(bool *)found |= is_long_vector(type) && !length_of(type);
  return type;
}

/// A length that is left at 0 does no harm to code that nothing depends on.
static weir_status drop_unused_empty_vectors(weir_arena *arena, weir_op *module) {
  bool found = false;
  weir_substitute_within(&(weir_substitution){arena, note_if_empty, .data = &found}, module);
  return found && (weir_run_pass(module, &weir_adce_pass, NULL) ||
                   weir_run_pass(module, &weir_symbol_dce_pass, NULL))
             ? WEIR_FAILED
             : WEIR_OK;
}

static const weir_type *to_plain_vector(const weir_type *type, void *data) {
  weir_spirv_substitution *s = data;
  if (!is_long_vector(type)) return weir_spirv_substitute_struct(s, type);
  const weir_type *element = weir_attr_type(weir_spirv_type_operands(type).at[0]);
  int64_t length = length_of(type);
  if (element && weir_bit_width(element) && length >= 1 && length <= WEIR_MAX_VALUE_PARTS)
    return weir_vector_type(element, (size_t)length);
  if (!s->status)
    s->status = weir_op_error(
        s->current, "has the type %s, but a vector must be specialized to 1 to %d scalars",
        weir_type_text(type), WEIR_MAX_VALUE_PARTS);
  return type;
}

/// The dialect's own two ops cannot hold such vectors, so they were read as raw instructions.
static void cook(weir_arena *arena, weir_op *op) {
  weir_spirv_opcode opcode = weir_spirv_raw_instruction_opcode(op);
  bool shuffles = opcode == WEIR_SPIRV_OPCODE_VECTOR_SHUFFLE;
  if ((!shuffles && opcode != WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT) ||
      !weir_op_results(op).count || !weir_is_vector(weir_result_type(op)))
    return;
  weir_values operands = weir_op_operands(op);
  weir_int_vector components = {0};
  for (size_t i = 2; shuffles && i < operands.count; i++) {
    const weir_op *literal = weir_value_op(operands.at[i]);
    if (!weir_op_is(literal, &weir_spirv_operand_op)) return;
    weir_push(arena, &components, weir_attr_int(weir_spirv_operand_value(literal)));
  }
  operands.count -= components.count;
  weir_op *cooked = weir_create_before(
      op, shuffles ? &weir_spirv_vector_shuffle_op : &weir_spirv_composite_construct_op, operands,
      weir_result_type(op));
  if (shuffles)
    weir_spirv_vector_shuffle_set_components(
        cooked, weir_spirv_words_attr(weir_op_context(op), WEIR_AS(weir_ints, components)));
  weir_value_replace_uses(weir_op_result(op, 0), weir_op_result(cooked, 0));
  weir_op_erase(op);
}

weir_status weir_use_plain_vectors(weir_arena *arena, weir_op *module) {
  const weir_op *first = weir_block_first_op(weir_op_body(module));
  if (!first || !weir_spirv_declares(first, (weir_spirv_capability)LONG_VECTOR_CAPABILITY))
    return WEIR_OK;
  if (drop_unused_empty_vectors(arena, module)) return WEIR_FAILED;
  weir_spirv_substitution s = {.core = {.arena = arena, .type = to_plain_vector, .data = &s},
                               .changes_type = is_long_vector};
  weir_for_each_op (op, weir_op_body(module)) {
    s.current = op;
    weir_substitute_within(&s.core, op);
  }
  weir_for_each_op_within (op, module)
    if (weir_op_is(op, &weir_spirv_raw_instruction_op)) cook(arena, op);
  weir_for_each_op_within (op, module)
    if (weir_op_is(op, &weir_spirv_operand_op) && !weir_value_first_use(weir_op_result(op, 0)))
      weir_op_erase(op);
  return s.status;
}
