// Writes types, each after its parts. With physical addresses, a struct's pointer to another named
// struct is only declared, and defined once the outermost type is done. That breaks every cycle.
#include "writer.h"

static uint32_t *id_slot(writer *w, const weir_type *type) {
  size_t index = weir_type_id(type);
  while (w->type_ids.count <= index) weir_push(w->arena, &w->type_ids, 0);
  return &w->type_ids.at[index];
}

static void put_type(writer *w, const weir_type *type) { put(w, weir_writer_type_id(w, type)); }

static void write_number_decoration(writer *w, uint32_t id, uint32_t member,
                                    weir_spirv_decoration kind, uint32_t number) {
  weir_write_notes(w, id, member, weir_str(""),
                   WEIR_ATTRS(weir_spirv_decoration_with_word(w->ctx, kind, number)));
}

static void decorate_type(writer *w, uint32_t id, const weir_type *type) {
  uint32_t stride = weir_spirv_type_spec_of(type).stride;
  if (stride) write_number_decoration(w, id, WHOLE, WEIR_SPIRV_DECORATION_ARRAY_STRIDE, stride);
  weir_write_notes(w, id, WHOLE, weir_str(""), weir_spirv_type_decorations(type));
}

// ---- Operands

static void put_float(writer *w, const weir_type *type) {
  float_encoding found = {.format = weir_float_type_format(type)};
  if (!weir_spirv_encode_float(&found))
    weir_writer_fail(w, "uses %s, which this build's SPIRV-Headers do not have",
                     weir_type_text(type));
  put(w, found.width);
  if (found.is_ieee) weir_require_scalar_type(w, type);
  else put(w, found.encoding);
}

static void put_signature(writer *w, const weir_type *type) {
  weir_types inputs = weir_function_inputs(type), results = weir_function_results(type);
  if (results.count > 1) weir_writer_fail(w, "has a function type with several results");
  put_type(w, results.count ? results.at[0] : weir_none_type(w->ctx));
  for (size_t i = 0; i < inputs.count; i++) put_type(w, inputs.at[i]);
}

static void put_type_operands(writer *w, const weir_type *type, uint32_t opcode) {
  if (weir_spirv_type_operands(type).count) {
    weir_put_operands(
        w, weir_spirv_type_operands(type),
        weir_spirv_instruction_slots(weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode)));
    return;
  }
  switch (opcode) {
  case OP(TYPE_INT):
    weir_require_scalar_type(w, type);
    put(w, weir_bit_width(type));
    put(w, weir_integer_signedness(type) == WEIR_SIGNED);
    break;
  case OP(TYPE_FLOAT): put_float(w, type); break;
  case OP(TYPE_FUNCTION): put_signature(w, type); break;
  case OP(TYPE_VECTOR):
  case OP(TYPE_MATRIX):
    put_type(w, weir_spirv_element_type(type, 0));
    put(w, (uint32_t)weir_spirv_element_count(type));
    break;
  case OP(TYPE_ARRAY):
    put_type(w, weir_spirv_element_type(type, 0));
    weir_put_operand(w, weir_spirv_type_spec_of(type).length);
    break;
  case OP(TYPE_RUNTIME_ARRAY): put_type(w, weir_spirv_element_type(type, 0)); break;
  case OP(TYPE_POINTER):
    weir_put_enumerant(w, &weir_spirv_storage_class_attr_def,
                       weir_spirv_pointer_storage_class(type));
    put_type(w, weir_spirv_pointee(type));
    break;
  default: break;
  }
}

static size_t begin_type(writer *w, const weir_type *type, uint32_t opcode) {
  size_t start = weir_writer_begin(w, opcode);
  put(w, 0);
  put_type_operands(w, type, opcode);
  return start;
}

static void finish_type(writer *w, size_t start, const weir_type *type, uint32_t id) {
  w->stack.at[start + 1] = id;
  decorate_type(w, id, type);
  weir_writer_finish(w, start, GLOBALS);
}

// ---- Structs and pointers

static void annotate_members(writer *w, uint32_t id, const weir_type *type) {
  for (uint32_t i = 0, count = (uint32_t)weir_spirv_element_count(type); i < count; i++) {
    weir_spirv_member member = weir_spirv_struct_member(type, i);
    if (member.offset != WEIR_SPIRV_NO_OFFSET)
      write_number_decoration(w, id, i, WEIR_SPIRV_DECORATION_OFFSET, (uint32_t)member.offset);
    weir_write_notes(w, id, i, member.name, member.decorations);
  }
}

static uint32_t write_struct(writer *w, const weir_type *type) {
  if (weir_spirv_struct_is_identified(type) && !weir_type_body(type))
    weir_writer_fail(w, "uses %s, which has no body", weir_type_text(type));
  if (weir_map_get(&w->open_structs, WEIR_KEY(type)))
    weir_writer_fail(w, "uses %s, which refers to itself other than by a physical pointer",
                     weir_type_text(type));
  weir_map_put(w->arena, &w->open_structs, WEIR_KEY(type), w);
  w->open_struct_count++;
  size_t start = weir_writer_begin(w, OP(TYPE_STRUCT));
  put(w, 0);
  weir_types members = weir_spirv_struct_member_types(type);
  for (size_t i = 0; i < members.count; i++) put_type(w, members.at[i]);
  w->open_struct_count--;
  uint32_t id = new_id(w);
  weir_write_notes(w, id, WHOLE, weir_spirv_struct_name(type), (weir_attrs){0});
  annotate_members(w, id, type);
  finish_type(w, start, type, id);
  return id;
}

static bool is_buffer_reference(const weir_type *type) {
  return weir_type_is(weir_spirv_pointee(type), &weir_spirv_struct_type_def) &&
         weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER;
}

static bool may_close_cycle(writer *w, const weir_type *pointer) {
  const weir_type *pointee = weir_spirv_pointee(pointer);
  if (!w->open_struct_count || !weir_type_is(pointee, &weir_spirv_struct_type_def) ||
      !weir_spirv_struct_is_identified(pointee) || *id_slot(w, pointee))
    return false;
  return is_buffer_reference(pointer) ||
         weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_ADDRESSES);
}

static uint32_t declare_pointer(writer *w, const weir_type *pointer) {
  uint32_t id = new_id(w);
  write_instruction(w, GLOBALS, OP(TYPE_FORWARD_POINTER), id,
                    weir_spirv_pointer_storage_class(pointer));
  return id;
}

static void define_forward_pointers(writer *w) {
  for (size_t i = 0; i < w->forward_pointers.count; i++) {
    const weir_type *pointer = w->forward_pointers.at[i];
    size_t start = begin_type(w, pointer, OP(TYPE_POINTER));
    finish_type(w, start, pointer, *id_slot(w, pointer));
  }
  w->forward_pointers.count = 0;
}

// ---- Any type

static bool may_be_repeated(const weir_type *type, uint32_t opcode) {
  return opcode == OP(TYPE_ARRAY) || opcode == OP(TYPE_RUNTIME_ARRAY) ||
         weir_spirv_is_pointer(type) || weir_spirv_type_decorations(type).count;
}

/// Types that differ in Weir alone, such as i32 and ui32, must share one declaration.
static uint32_t finish_unique_type(writer *w, size_t start) {
  size_t count = w->stack.count - start;
  weir_string key = {weir_arena_copy(w->arena, w->stack.at + start, count, sizeof(uint32_t)),
                     count * sizeof(uint32_t)};
  void **known = weir_string_map_slot(w->arena, &w->unique_types, key);
  if (*known) {
    w->stack.count = start;
    return *(uint32_t *)*known;
  }
  uint32_t id = w->stack.at[start + 1] = new_id(w);
  *known = weir_arena_copy(w->arena, &id, 1, sizeof id);
  weir_writer_finish(w, start, GLOBALS);
  return id;
}

static uint32_t write_type(writer *w, const weir_type *type) {
  uint32_t opcode = weir_spirv_type_opcode(type);
  if (opcode == OP(NOP))
    weir_writer_fail(w, "uses %s, which is no SPIR-V type", weir_type_text(type));
  if (opcode == OP(TYPE_STRUCT)) return write_struct(w, type);
  if (may_close_cycle(w, type)) {
    weir_push(w->arena, &w->forward_pointers, type);
    return declare_pointer(w, type);
  }
  size_t start = begin_type(w, type, opcode);
  if (*id_slot(w, type)) { // It is part of a cycle, and was reached again from within.
    w->stack.count = start;
    return *id_slot(w, type);
  }
  if (!may_be_repeated(type, opcode)) return finish_unique_type(w, start);
  // Unless a pointer is declared, spirv-val takes the narrow scalars behind it for its own, and
  // then lets a module that may only store them do almost nothing with the pointer.
  uint32_t id = is_buffer_reference(type) ? declare_pointer(w, type) : new_id(w);
  finish_type(w, start, type, id);
  return id;
}

WEIR_OUT_OF_LINE static uint32_t define_type(writer *w, const weir_type *type) {
  weir_writer_descend(w);
  w->open_types++;
  uint32_t id = write_type(w, type);
  *id_slot(w, type) = id;
  if (w->open_types == 1) define_forward_pointers(w);
  w->open_types--;
  ascend(w);
  return id;
}

uint32_t weir_writer_type_id(writer *w, const weir_type *type) {
  uint32_t number = weir_type_id(type);
  return number < w->type_ids.count && w->type_ids.at[number] ? w->type_ids.at[number]
                                                              : define_type(w, type);
}

uint32_t weir_writer_result_type_id(writer *w, const weir_op *op) {
  weir_values results = weir_op_results(op);
  return weir_writer_type_id(w, results.count ? weir_value_type(results.at[0])
                                              : weir_none_type(w->ctx));
}
