// The folder of every pure instruction. It folds only what has one right answer on every device.
#include "semantics.h"
#include <weir/internal/spirv_grammar.h>

#define OP(name) WEIR_SPIRV_OPCODE_##name

// Each insertion into a constant copies it.
enum { MAX_FOLDED_ELEMENTS = 64 };

// ---- Constants

// A module may store narrow numbers without being allowed constants of them.
static bool allows_constants_of(const weir_op *op, const weir_type *type) {
  type = weir_element_type(type);
  unsigned width = weir_bit_width(type);
  if (width != 8 && width != 16) return true;
  const weir_op *module = weir_op_ancestor(op, WEIR_SYMBOL_TABLE);
  if (!module || !weir_op_attr(module, "vce_triple")) return true;
  if (weir_is_float(type)) return weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_FLOAT16);
  return weir_spirv_declares(op,
                             width == 8 ? WEIR_SPIRV_CAPABILITY_INT8 : WEIR_SPIRV_CAPABILITY_INT16);
}

static const weir_attr *fold_constants(const weir_op *op, weir_spirv_opcode opcode,
                                       weir_attrs constants) {
  for (size_t i = 0; i < constants.count; i++)
    if (!constants.at[i]) return NULL;
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  if (!constants.count || !allows_constants_of(op, type)) return NULL;

  weir_arena *arena = weir_arena_create(weir_op_context(op));
  const weir_attr **operands = WEIR_NEW(arena, const weir_attr *, constants.count);
  for (size_t i = 0; i < constants.count; i++)
    operands[i] = weir_spirv_typed_attr(constants.at[i], weir_value_type(weir_op_operand(op, i)));
  weir_attrs attrs = weir_op_attr_fields(op);
  weir_spirv_evaluation e = {.arena = arena,
                             .opcode = opcode,
                             .type = type,
                             .operands = {operands, constants.count},
                             .literals =
                                 weir_spirv_words_of(arena, attrs.count ? attrs.at[0] : NULL),
                             .max_elements = MAX_FOLDED_ELEMENTS};
  const weir_attr *value = weir_spirv_evaluate(&e);
  weir_arena_destroy(arena);
  return e.is_unspecified || weir_spirv_needs_float_controls(&e, op) ? NULL : value;
}

// ---- Identities of integers and bools. True is -1 here.

typedef enum outcome { LEFT, ZERO, ALL_ONES } outcome;
enum { ITSELF = 2 };

static const struct {
  weir_spirv_opcode opcode;
  int right; // A constant, or ITSELF for the left operand again.
  outcome gives;
} identities[] = {
    {OP(IADD), 0, LEFT},
    {OP(ISUB), 0, LEFT},
    {OP(ISUB), ITSELF, ZERO},
    {OP(IMUL), 0, ZERO},
    {OP(IMUL), 1, LEFT},
    {OP(SDIV), 1, LEFT},
    {OP(UDIV), 1, LEFT},
    {OP(SMOD), 1, ZERO},
    {OP(SREM), 1, ZERO},
    {OP(UMOD), 1, ZERO},
    {OP(SHIFT_LEFT_LOGICAL), 0, LEFT},
    {OP(SHIFT_RIGHT_LOGICAL), 0, LEFT},
    {OP(SHIFT_RIGHT_ARITHMETIC), 0, LEFT},
    {OP(BITWISE_AND), 0, ZERO},
    {OP(BITWISE_AND), -1, LEFT},
    {OP(BITWISE_AND), ITSELF, LEFT},
    {OP(BITWISE_OR), 0, LEFT},
    {OP(BITWISE_OR), -1, ALL_ONES},
    {OP(BITWISE_OR), ITSELF, LEFT},
    {OP(BITWISE_XOR), 0, LEFT},
    {OP(BITWISE_XOR), ITSELF, ZERO},
    {OP(LOGICAL_AND), 0, ZERO},
    {OP(LOGICAL_AND), -1, LEFT},
    {OP(LOGICAL_AND), ITSELF, LEFT},
    {OP(LOGICAL_OR), 0, LEFT},
    {OP(LOGICAL_OR), -1, ALL_ONES},
    {OP(LOGICAL_OR), ITSELF, LEFT},
    {OP(LOGICAL_EQUAL), -1, LEFT},
    {OP(LOGICAL_EQUAL), ITSELF, ALL_ONES},
    {OP(LOGICAL_NOT_EQUAL), 0, LEFT},
    {OP(LOGICAL_NOT_EQUAL), ITSELF, ZERO},
    {OP(IEQUAL), ITSELF, ALL_ONES},
    {OP(INOT_EQUAL), ITSELF, ZERO},
    {OP(SLESS_THAN), ITSELF, ZERO},
    {OP(SLESS_THAN_EQUAL), ITSELF, ALL_ONES},
    {OP(SGREATER_THAN), ITSELF, ZERO},
    {OP(SGREATER_THAN_EQUAL), ITSELF, ALL_ONES},
    {OP(ULESS_THAN), ITSELF, ZERO},
    {OP(ULESS_THAN), 0, ZERO},
    {OP(ULESS_THAN_EQUAL), ITSELF, ALL_ONES},
    {OP(UGREATER_THAN), ITSELF, ZERO},
    {OP(UGREATER_THAN_EQUAL), ITSELF, ALL_ONES},
    {OP(UGREATER_THAN_EQUAL), 0, ALL_ONES},
};

static weir_folded fold_identity(const weir_op *op, weir_spirv_opcode opcode) {
  weir_value *left = weir_op_operand(op, 0), *right = weir_op_operand(op, 1);
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  int64_t known = ITSELF;
  if (left != right && (!weir_spirv_splat_of(right, &known) || known == ITSELF))
    return (weir_folded){0};
  for (size_t i = 0; i < WEIR_COUNT_OF(identities); i++) {
    if (identities[i].opcode != opcode || identities[i].right != known) continue;
    if (identities[i].gives == LEFT) return (weir_folded){.value = left};
    if (!weir_is_integer(weir_element_type(type))) break;
    return (weir_folded){.constant = weir_integer_attr(type, identities[i].gives == ZERO ? 0 : -1)};
  }
  return (weir_folded){0};
}

// ---- Ops that give back a value

static weir_value *undone(const weir_op *op) {
  const weir_op *inner = weir_value_op(weir_op_operand(op, 0));
  return weir_op_is(inner, weir_op_def_of(op)) ? weir_op_operand(inner, 0) : NULL;
}

static weir_value *selected(const weir_op *op) {
  weir_values operands = weir_op_operands(op);
  int64_t condition = -1;
  if (operands.at[1] != operands.at[2] && !weir_spirv_splat_of(operands.at[0], &condition))
    return NULL;
  return operands.at[condition ? 1 : 2];
}

static weir_value *reassembled(const weir_op *construct) {
  weir_values parts = weir_op_operands(construct);
  weir_value *whole = NULL;
  for (size_t i = 0; i < parts.count; i++) {
    const weir_op *extract = weir_value_op(parts.at[i]);
    if (!weir_op_is(extract, &weir_spirv_composite_extract_op)) return NULL;
    const weir_attr *indices = weir_op_attr_field(extract, 0);
    if (weir_attr_elements(indices).count != 1 || weir_spirv_word_at(indices, 0) != i) return NULL;
    if (whole && whole != weir_op_operand(extract, 0)) return NULL;
    whole = weir_op_operand(extract, 0);
  }
  return whole && weir_spirv_element_count(weir_value_type(whole)) == parts.count ? whole : NULL;
}

static weir_value *put_back(const weir_op *insert) {
  const weir_op *extract = weir_value_op(weir_op_operand(insert, 0));
  weir_value *composite = weir_op_operand(insert, 1);
  bool is_same = weir_op_is(extract, &weir_spirv_composite_extract_op) &&
                 weir_op_operand(extract, 0) == composite &&
                 weir_op_attr_field(extract, 0) == weir_op_attr_field(insert, 0);
  return is_same ? composite : NULL;
}

static weir_value *unshuffled(const weir_op *shuffle) {
  const weir_attr *components = weir_op_attr_field(shuffle, 0);
  size_t first = weir_spirv_word_at(components, 0);
  if (first && first != weir_element_count(weir_value_type(weir_op_operand(shuffle, 0))))
    return NULL;
  for (size_t i = 1; i < weir_attr_elements(components).count; i++)
    if (weir_spirv_word_at(components, i) != first + i) return NULL;
  return weir_op_operand(shuffle, first ? 1 : 0);
}

// The driver drops a value that has not the result's type.
static weir_folded fold_operands(const weir_op *op, weir_spirv_opcode opcode) {
  switch (opcode) {
  case OP(COPY_OBJECT): return (weir_folded){.value = weir_op_operand(op, 0)};
  case OP(BITCAST):
    if (weir_value_type(weir_op_operand(op, 0)) == weir_value_type(weir_op_result(op, 0)))
      return (weir_folded){.value = weir_op_operand(op, 0)};
    return (weir_folded){.value = undone(op)};
  case OP(NOT):
  case OP(LOGICAL_NOT):
  case OP(SNEGATE):
  case OP(TRANSPOSE): return (weir_folded){.value = undone(op)};
  case OP(SELECT): return (weir_folded){.value = selected(op)};
  case OP(COMPOSITE_CONSTRUCT): return (weir_folded){.value = reassembled(op)};
  case OP(COMPOSITE_INSERT): return (weir_folded){.value = put_back(op)};
  case OP(VECTOR_SHUFFLE): return (weir_folded){.value = unshuffled(op)};
  default: return weir_op_operands(op).count == 2 ? fold_identity(op, opcode) : (weir_folded){0};
  }
}

weir_folded weir_spirv_fold(const weir_op *op, weir_attrs constants) {
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  if (!instruction || instruction->set != WEIR_SPIRV_SET_CORE || weir_spirv_is_pinned(op))
    return (weir_folded){0};
  const weir_attr *constant = fold_constants(op, instruction->opcode, constants);
  return constant ? (weir_folded){.constant = constant} : fold_operands(op, instruction->opcode);
}
