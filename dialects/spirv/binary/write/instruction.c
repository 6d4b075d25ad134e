// Writes an op inside a block. The grammar's slots say which field each operand comes from.
#include "writer.h"
#include <weir/internal/spirv_semantics.h>

static void put_values(writer *w, weir_values values) {
  for (size_t i = 0; i < values.count; i++) weir_put_value(w, values.at[i]);
}

static void put_id_enumerant(writer *w, const weir_attr *attr) {
  weir_put_operand(w,
                   weir_attr_def_of(attr)->cases.count ? weir_spirv_id_enum_operand(attr) : attr);
}

/// The alignment is the only literal, and its bit is below those that take ids.
static void put_memory_access(writer *w, const weir_op *op, weir_spirv_slot slot) {
  int64_t mask = weir_attr_int(weir_op_attr_field(op, slot.field));
  weir_put_enumerant(w, weir_spirv_slot_enum(slot), mask);
  if (mask & WEIR_SPIRV_MEMORY_ACCESS_ALIGNED)
    put(w, (uint32_t)weir_attr_int(weir_op_attr_field(op, slot.field + 1U)));
  weir_attrs ids = weir_attr_elements(weir_op_attr_field(op, slot.field + 2U));
  for (size_t i = 0; i < ids.count; i++) put_id_enumerant(w, ids.at[i]);
}

static void put_attr_field(writer *w, const weir_op *op, weir_spirv_slot slot) {
  const weir_attr *attr = weir_op_attr_field(op, slot.field);
  switch (slot.encoding) {
  case WEIR_SPIRV_ENCODE_MEMORY_ACCESS: put_memory_access(w, op, slot); break;
  case WEIR_SPIRV_ENCODE_ENUM:
    weir_put_enumerant(w, weir_spirv_slot_enum(slot), weir_attr_int(attr));
    break;
  case WEIR_SPIRV_ENCODE_WORD:
    if (slot.arity == WEIR_VARIADIC) weir_put_word_list(w, attr);
    else put(w, (uint32_t)weir_attr_int(attr));
    break;
  default: put_id_enumerant(w, attr);
  }
}

static bool is_present(const weir_op *op, weir_spirv_slot slot) {
  if (slot.arity == WEIR_ONE) return true;
  if (slot.encoding == WEIR_SPIRV_ENCODE_VALUE) return weir_op_operand_field(op, slot.field).count;
  return weir_op_attr_field(op, slot.field);
}

WEIR_OUT_OF_LINE static void put_slot(writer *w, const weir_op *op, weir_spirv_slot slot) {
  if (slot.encoding == WEIR_SPIRV_ENCODE_RESULT_STORAGE_CLASS) {
    put(w, weir_spirv_pointer_storage_class(weir_value_type(weir_op_result(op, 0))));
    return;
  }
  // Only a mask can be left out ahead of what is present: it is then None.
  bool is_mask =
      slot.encoding == WEIR_SPIRV_ENCODE_MEMORY_ACCESS ||
      (slot.encoding == WEIR_SPIRV_ENCODE_ENUM && weir_spirv_slot_enum(slot)->bit_separator);
  if (slot.arity == WEIR_OPTIONAL && !is_mask && !is_present(op, slot))
    weir_writer_fail(w, "leaves out an operand ahead of one that it has");
  if (slot.encoding == WEIR_SPIRV_ENCODE_VALUE)
    put_values(w, weir_op_operand_field(op, slot.field));
  else put_attr_field(w, op, slot);
}

static void put_slots(writer *w, const weir_op *op, weir_spirv_slots slots) {
  while (slots.count && !is_present(op, slots.at[slots.count - 1])) slots.count--;
  bool has_only_values = !weir_op_has_trait(op, WEIR_OPERAND_SEGMENTS);
  for (size_t i = 0; i < slots.count && has_only_values; i++)
    has_only_values = slots.at[i].encoding == WEIR_SPIRV_ENCODE_VALUE;
  if (has_only_values) put_values(w, weir_op_operands(op));
  else
    for (size_t i = 0; i < slots.count; i++) put_slot(w, op, slots.at[i]);
}

/// Up to its result id, which is filled in last so that the op cannot be its own operand.
static size_t begin_op(writer *w, const weir_op *op, uint32_t opcode, unsigned flags) {
  size_t start = weir_writer_begin(w, opcode);
  if (flags & WEIR_SPIRV_HAS_RESULT_TYPE) put(w, weir_writer_result_type_id(w, op));
  if (flags & WEIR_SPIRV_HAS_RESULT_ID) put(w, 0);
  return start;
}

static void finish_op(writer *w, const weir_op *op, size_t start, unsigned flags,
                      section_kind into) {
  if (flags & WEIR_SPIRV_HAS_RESULT_ID) {
    weir_values results = weir_op_results(op);
    uint32_t id = results.count ? weir_writer_define(w, results.at[0]) : new_id(w);
    w->stack.at[start + (flags & WEIR_SPIRV_HAS_RESULT_TYPE ? 2 : 1)] = id;
    if (weir_op_extra_attrs(op)) weir_write_op_notes(w, id, op);
  }
  weir_write_line(w, into, weir_op_location(op));
  weir_writer_finish(w, start, into);
}

enum { HAS_RESULT = WEIR_SPIRV_HAS_RESULT_TYPE | WEIR_SPIRV_HAS_RESULT_ID };

static size_t begin_extended(writer *w, const weir_op *op, weir_string set, uint32_t number) {
  size_t start = begin_op(w, op, OP(EXT_INST), HAS_RESULT);
  put(w, weir_writer_import_id(w, set));
  put(w, number);
  return start;
}

/// Folding can make an index negative, which a constant one may not be. Its copy may.
static void write_chain(writer *w, const weir_op *chain, const weir_spirv_instruction *grammar) {
  size_t start = begin_op(w, chain, grammar->opcode, HAS_RESULT);
  weir_values operands = weir_op_operands(chain);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_type *type = weir_value_type(operands.at[i]);
    int64_t index;
    if (!weir_value_is_int(operands.at[i], &index) || index >= 0) {
      weir_put_value(w, operands.at[i]);
      continue;
    }
    uint32_t id = new_id(w);
    size_t copy = weir_writer_begin(w, OP(COPY_OBJECT));
    put(w, weir_writer_type_id(w, type));
    put(w, id);
    weir_put_value(w, operands.at[i]);
    weir_writer_finish(w, copy, BODY);
    put(w, id);
  }
  finish_op(w, chain, start, HAS_RESULT, BODY);
}

static void write_regular_op(writer *w, const weir_op *op, const weir_spirv_instruction *grammar) {
  bool is_core = grammar->set == WEIR_SPIRV_SET_CORE;
  unsigned flags = is_core ? grammar->flags : HAS_RESULT;
  if (!is_core) weir_require_instruction(w, grammar);
  size_t start =
      is_core ? begin_op(w, op, grammar->opcode, flags)
              : begin_extended(w, op, weir_str(weir_spirv_set_name(grammar->set)), grammar->opcode);
  put_slots(w, op, weir_spirv_instruction_slots(grammar));
  finish_op(w, op, start, flags, BODY);
}

/// An op whose operands are the instruction's, after at most two attributes.
static void write_uniform_op(writer *w, const weir_op *op) {
  const weir_attr *first = weir_op_attr_field(op, 0);
  unsigned flags = HAS_RESULT;
  size_t start = 0;
  if (weir_op_is(op, &weir_spirv_function_call_op)) {
    start = begin_op(w, op, OP(FUNCTION_CALL), flags);
    weir_put_operand(w, first);
  } else if (weir_op_is(op, &weir_spirv_ext_inst_op)) {
    uint32_t number = (uint32_t)weir_attr_int(weir_op_attr_field(op, 1));
    start = begin_extended(w, op, weir_attr_string(first), number);
  } else {
    uint32_t opcode = (uint32_t)weir_attr_int(first);
    const weir_spirv_instruction *grammar =
        weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode);
    weir_require_instruction(w, grammar);
    flags = grammar->flags;
    if (!(flags & WEIR_SPIRV_IS_REGULAR) || (weir_op_results(op).count && !(flags & HAS_RESULT)))
      weir_writer_fail(w, "cannot stand for Op%s", weir_spirv_opcode_name(opcode));
    start = begin_op(w, op, opcode, flags);
  }
  put_values(w, weir_op_operands(op));
  finish_op(w, op, start, flags, BODY);
}

/// SPIR-V wants variables first in a function, and their initializers from outside it.
static void write_variable(writer *w, const weir_op *op, const weir_spirv_instruction *grammar) {
  weir_spirv_slots slots = weir_spirv_instruction_slots(grammar);
  weir_value *initializer =
      weir_first_value(weir_op_operand_field(op, slots.at[slots.count - 1].field));
  const weir_op *source = initializer ? weir_value_op(initializer) : NULL;
  bool needs_store = initializer && (!source || !weir_is_stand_in(source) ||
                                     weir_op_is(source, &weir_spirv_undef_op) ||
                                     weir_op_block(op) != w->order.at[0]);
  slots.count -= needs_store;
  size_t start = begin_op(w, op, grammar->opcode, HAS_RESULT);
  put_slots(w, op, slots);
  finish_op(w, op, start, HAS_RESULT, VARIABLES);
  if (!needs_store) return;
  weir_write_line(w, BODY, weir_op_location(op));
  start = weir_writer_begin(w, OP(STORE));
  put_values(w, WEIR_VALUES(weir_op_result(op, 0), initializer));
  weir_writer_finish(w, start, BODY);
}

void weir_write_op(writer *w, const weir_op *op) {
  if (weir_is_stand_in(op)) return;
  const weir_op_def *def = weir_op_def_of(op);
  const weir_spirv_instruction *grammar = weir_spirv_instruction_of(def);
  if (def == &weir_spirv_function_call_op || def == &weir_spirv_ext_inst_op ||
      def == &weir_spirv_raw_instruction_op)
    write_uniform_op(w, op);
  else if (weir_op_region_count(op) && weir_op_dialect(op) == &weir_spirv_dialect)
    weir_writer_fail(w, "must be flattened before it is written: run --spirv-flatten-regions");
  else if (!grammar || !(grammar->flags & WEIR_SPIRV_IS_REGULAR))
    weir_writer_fail(w, "cannot be written inside a function in a SPIR-V binary");
  else if (def == &weir_spirv_variable_op ||
           (grammar->set == WEIR_SPIRV_SET_CORE && grammar->opcode == w->recent.untyped_variable))
    write_variable(w, op, grammar);
  else if (weir_spirv_is_access_chain(op) &&
           weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_SHADER))
    write_chain(w, op, grammar);
  else write_regular_op(w, op, grammar);
}
