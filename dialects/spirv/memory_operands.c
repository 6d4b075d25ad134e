// Reads and writes the three attributes that hold one set of memory operands.
#include "hooks.h"

enum { MASK, ALIGNMENT, IDS, ID_COUNT = 4 };

// The bits that take an id, in the order of their parameters.
static const uint32_t id_bits[ID_COUNT] = {
    WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_AVAILABLE, WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_VISIBLE,
    WEIR_SPIRV_MEMORY_ACCESS_ALIAS_SCOPE_INTEL_MASK, WEIR_SPIRV_MEMORY_ACCESS_NO_ALIAS_INTEL_MASK};

static const weir_spirv_slot *find_slot(const weir_op *op, size_t which) {
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  if (!instruction) return NULL;
  weir_spirv_slots slots = weir_spirv_instruction_slots(instruction);
  for (size_t i = 0; i < slots.count; i++)
    if (slots.at[i].encoding == WEIR_SPIRV_ENCODE_MEMORY_ACCESS && which-- == 0)
      return &slots.at[i];
  return NULL;
}

weir_spirv_memory_operands weir_spirv_memory_operands_of(const weir_op *op, size_t which) {
  weir_spirv_memory_operands operands = {0};
  const weir_spirv_slot *slot = find_slot(op, which);
  if (!slot) return operands;
  const weir_attr *const *fields = weir_op_attr_fields(op).at + slot->field;
  operands.access = (uint32_t)weir_attr_int(fields[MASK]);
  operands.alignment = (uint32_t)weir_attr_int(fields[ALIGNMENT]);

  const weir_attr **places[ID_COUNT] = {&operands.available_scope, &operands.visible_scope,
                                        &operands.alias_scopes, &operands.no_alias_scopes};
  weir_attrs ids = weir_attr_elements(fields[IDS]);
  for (size_t i = 0, next = 0; i < ID_COUNT && next < ids.count; i++)
    if (operands.access & id_bits[i]) *places[i] = ids.at[next++];
  return operands;
}

static const weir_attr *id_list(weir_context *ctx, const weir_spirv_memory_operands *operands) {
  const weir_attr *given[ID_COUNT] = {operands->available_scope, operands->visible_scope,
                                      operands->alias_scopes, operands->no_alias_scopes};
  size_t count = 0;
  for (size_t i = 0; i < ID_COUNT; i++)
    if (operands->access & id_bits[i] && given[i]) given[count++] = given[i];
  return count ? weir_array_attr(ctx, (weir_attrs){given, count}) : NULL;
}

void weir_spirv_set_memory_operands(weir_op *op, size_t which,
                                    const weir_spirv_memory_operands *operands) {
  const weir_spirv_slot *slot = find_slot(op, which);
  if (!slot) return;
  weir_context *ctx = weir_op_context(op);
  const weir_attr *fields[IDS + 1] = {0};
  if (operands) {
    fields[MASK] = weir_enum_attr(ctx, &weir_spirv_memory_access_attr_def, operands->access);
    if (operands->access & WEIR_SPIRV_MEMORY_ACCESS_ALIGNED)
      fields[ALIGNMENT] = weir_integer_attr(weir_integer_type(ctx, 32), operands->alignment);
    fields[IDS] = id_list(ctx, operands);
  }
  for (size_t i = 0; i <= IDS; i++) weir_op_set_attr_field(op, slot->field + i, fields[i]);
}
