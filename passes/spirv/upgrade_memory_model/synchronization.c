// The scopes and semantics of atomics and barriers.
//
// Each rule is written once, as arithmetic on operand attributes. Constants fold, and what depends
// on a specialization constant becomes a spirv.SpecConstantOp.
#include <weir/internal/spirv_semantics.h>

#include "upgrade.h"

#define SEMANTICS(NAME) WEIR_SPIRV_MEMORY_SEMANTICS_##NAME

enum {
  ORDERING = SEMANTICS(ACQUIRE) | SEMANTICS(RELEASE) | SEMANTICS(ACQUIRE_RELEASE) |
             SEMANTICS(SEQUENTIALLY_CONSISTENT)
};

typedef struct calculator {
  weir_upgrade *upgrade;
  weir_builder builder; ///< Ahead of the function that needs the result.
} calculator;

static const weir_type *type_of(const calculator *c, const weir_attr *word) {
  const weir_type *type = weir_spirv_typed_type(word);
  return type ? type : weir_spirv_symbol_type(weir_symbol_lookup(c->upgrade->module, word));
}

static const weir_attr *declare(calculator *c, const weir_type *type, const weir_attr *opcode,
                                const weir_attr *arguments) {
  const weir_attr *name = weir_symbol_unique_name(c->upgrade->module, weir_str("spirv_upgraded"));
  weir_build(&c->builder,
             &(weir_op_spec){.def = &weir_spirv_spec_constant_op_op,
                             .attrs = WEIR_ATTRS(weir_type_attr(type), name, opcode, arguments)});
  return weir_symbol_attr(name);
}

static const weir_attr *apply(calculator *c, weir_spirv_opcode opcode, const weir_type *type,
                              weir_attrs operands) {
  weir_context *ctx = c->builder.context;
  if (c->builder.status) return operands.at[operands.count - 1];
  const weir_attr *arguments = weir_array_attr(ctx, operands);
  const weir_attr *operation = weir_enum_attr(ctx, &weir_spirv_opcode_attr_def, opcode);
  const weir_attr *key = weir_array_attr(ctx, WEIR_ATTRS(operation, arguments));
  const weir_attr *result = weir_map_get(&c->upgrade->upgraded_words, WEIR_KEY(key));
  if (result) return result;
  bool is_constant = true;
  for (size_t i = 0; i < operands.count; i++)
    is_constant &= !!weir_spirv_typed_type(operands.at[i]);
  if (is_constant)
    result = weir_spirv_evaluate(&(weir_spirv_evaluation){
        .arena = c->upgrade->arena, .opcode = opcode, .type = type, .operands = operands});
  if (!result) result = declare(c, type, operation, arguments);
  weir_map_put(c->upgrade->arena, &c->upgrade->upgraded_words, WEIR_KEY(key), result);
  return result;
}

static const weir_attr *like(const calculator *c, const weir_attr *word, int64_t value) {
  return weir_integer_attr(type_of(c, word), value);
}

static const weir_attr *with_bits(calculator *c, const weir_attr *word, int64_t bits) {
  return apply(c, WEIR_SPIRV_OPCODE_BITWISE_OR, type_of(c, word),
               WEIR_ATTRS(word, like(c, word, bits)));
}

static const weir_attr *masked(calculator *c, const weir_attr *word, int64_t bits) {
  return apply(c, WEIR_SPIRV_OPCODE_BITWISE_AND, type_of(c, word),
               WEIR_ATTRS(word, like(c, word, bits)));
}

static const weir_attr *equals(calculator *c, const weir_attr *word, int64_t value) {
  return apply(c, WEIR_SPIRV_OPCODE_IEQUAL, weir_integer_type(c->builder.context, 1),
               WEIR_ATTRS(word, like(c, word, value)));
}

static const weir_attr *choose(calculator *c, const weir_attr *condition, const weir_attr *if_true,
                               const weir_attr *if_false) {
  if (weir_attr_is(condition, &weir_integer_attr_def))
    return weir_attr_int(condition) ? if_true : if_false;
  return apply(c, WEIR_SPIRV_OPCODE_SELECT, type_of(c, if_true),
               WEIR_ATTRS(condition, if_true, if_false));
}

// ---- Rules

static const weir_attr *read_word(const calculator *c, const weir_op *op, weir_spirv_slot slot) {
  const weir_attr *word = weir_spirv_id_enum_operand(weir_op_attr_field(op, slot.field));
  if (!weir_attr_is(word, &weir_symbol_attr_def)) return word;
  const weir_op *symbol = weir_symbol_lookup(c->upgrade->module, word);
  if (!weir_op_is(symbol, &weir_spirv_global_constant_op)) return word;
  const weir_attr *value = weir_op_attr(symbol, "value");
  return weir_attr_is(value, &weir_integer_attr_def) ? value : word;
}

static void write_word(weir_op *op, weir_spirv_slot slot, const weir_attr *word) {
  weir_op_set_attr_field(op, slot.field, weir_spirv_id_enum_attr(weir_spirv_slot_enum(slot), word));
}

static const weir_attr *without_sequential_consistency(calculator *c, const weir_attr *semantics,
                                                       int64_t ordering) {
  const weir_attr *is_weaker =
      equals(c, masked(c, semantics, SEMANTICS(SEQUENTIALLY_CONSISTENT)), 0);
  return choose(c, is_weaker, semantics, with_bits(c, masked(c, semantics, ~ORDERING), ordering));
}

/// The second semantics of a compare-exchange is for when it only loads.
static int64_t strongest_ordering(const weir_op *op, bool is_second) {
  if (is_second || weir_op_is(op, &weir_spirv_atomic_load_op)) return SEMANTICS(ACQUIRE);
  bool only_stores = weir_op_is(op, &weir_spirv_atomic_store_op) ||
                     weir_op_is(op, &weir_spirv_atomic_flag_clear_op);
  return only_stores ? SEMANTICS(RELEASE) : SEMANTICS(ACQUIRE_RELEASE);
}

static void order_outputs(calculator *c, weir_op *op, weir_spirv_slot scope_slot,
                          weir_spirv_slot semantics_slot) {
  const weir_attr *scope = read_word(c, op, scope_slot);
  const weir_attr *semantics = read_word(c, op, semantics_slot);
  const weir_attr *is_unordered = equals(c, masked(c, semantics, ORDERING), 0);
  write_word(op, scope_slot,
             choose(c, is_unordered, like(c, scope, WEIR_SPIRV_SCOPE_WORKGROUP), scope));
  semantics =
      choose(c, is_unordered, with_bits(c, semantics, SEMANTICS(ACQUIRE_RELEASE)), semantics);
  write_word(op, semantics_slot, with_bits(c, semantics, SEMANTICS(OUTPUT_MEMORY)));
}

weir_status weir_upgrade_synchronization(weir_upgrade *u, weir_op *op, weir_spirv_slots slots,
                                         size_t first) {
  calculator c = {u, weir_builder_before(weir_op_ancestor(op, WEIR_FUNCTION))};
  for (size_t i = 0; i < slots.count; i++) {
    if (slots.at[i].encoding != WEIR_SPIRV_ENCODE_ID_ENUM) continue;
    const weir_type *type = type_of(&c, read_word(&c, op, slots.at[i]));
    if (!type || !weir_is_integer(type))
      return weir_op_error(op, "has a scope or semantics that is no integer constant");
  }
  weir_spirv_slot scope_slot = slots.at[first - 1];
  const weir_attr *scope = read_word(&c, op, scope_slot);
  const weir_attr *is_device = equals(&c, scope, WEIR_SPIRV_SCOPE_DEVICE);
  write_word(op, scope_slot,
             choose(&c, is_device, like(&c, scope, WEIR_SPIRV_SCOPE_QUEUE_FAMILY), scope));

  bool is_volatile = weir_op_operands(op).count &&
                     weir_access_qualifiers(u->origins, weir_op_operand(op, 0)) & VOLATILE;
  for (size_t i = first; i < slots.count && slots.at[i].encoding == WEIR_SPIRV_ENCODE_ID_ENUM;
       i++) {
    const weir_attr *semantics = read_word(&c, op, slots.at[i]);
    semantics = without_sequential_consistency(&c, semantics, strongest_ordering(op, i > first));
    write_word(op, slots.at[i],
               is_volatile ? with_bits(&c, semantics, SEMANTICS(VOLATILE)) : semantics);
  }
  if (u->orders_outputs && weir_op_is(op, &weir_spirv_control_barrier_op))
    order_outputs(&c, op, scope_slot, slots.at[first]);
  return c.builder.status;
}
