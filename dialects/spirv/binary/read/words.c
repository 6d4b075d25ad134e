// Reads the operands of one instruction. Every access is checked against the instruction's end.
#include "reader.h"

const char *weir_reader_id_text(const reader *r, uint32_t id) {
  if (!r->origin || id >= r->id_count) return weir_arena_format(r->arena, "%%%u", id);
  weir_string name = r->origin->id_names[id];
  return weir_arena_format(r->arena, "%.*s", (int)name.count, name.at);
}

weir_location weir_reader_offset(const reader *r, uint32_t position) {
  if (r->origin) {
    text_place place = r->origin->places[position];
    return weir_file_location(r->ctx, r->name, place.line, place.column);
  }
  return weir_location_further(r->file_start, position * (uint32_t)sizeof(uint32_t));
}

WEIR_OUT_OF_LINE static weir_location location_in_assembly(reader *r, const cursor *c) {
  weir_location own = weir_reader_offset(r, c->start);
  if (r->line.bits)
    weir_map_put(r->arena, &r->deferred_lines, own.bits,
                 weir_arena_copy(r->arena, &r->line, 1, sizeof r->line));
  return own;
}

weir_location weir_reader_location(reader *r, const cursor *c) {
  if (r->origin) return location_in_assembly(r, c);
  return r->line.bits ? r->line : weir_reader_offset(r, c->start);
}

void weir_reader_fail(reader *r, uint32_t position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(r->ctx, WEIR_ERROR, weir_reader_offset(r, position), format, arguments);
  va_end(arguments);
  longjmp(r->on_fault, 1);
}

void weir_reader_refuse(reader *r, const cursor *c, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = weir_arena_vformat(r->arena, format, arguments);
  va_end(arguments);
  weir_reader_fail(r, c->start, "Op%s %s", weir_spirv_opcode_name(c->opcode), message);
}

void weir_reader_grow(reader *r, const cursor *c, size_t words, const char *cause) {
  if (words > r->growth_budget)
    weir_reader_refuse(r, c, "is past the limit on growth by %s", cause);
  r->growth_budget -= words;
}

uint32_t weir_reader_unusual_length(reader *r, uint32_t position) {
  uint32_t length = r->words[position] >> WORD_COUNT_SHIFT;
  cursor c = {.start = position, .opcode = r->words[position] & OPCODE_MASK};
  const uint32_t *joined_end = length ? NULL : weir_map_get(&r->joined_ends, position);
  if (joined_end) length = *joined_end - position;
  if (length == 0) weir_reader_fail(r, position, "an instruction has a word count of 0");
  const weir_spirv_instruction *grammar =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, c.opcode);
  if (!grammar) weir_reader_fail(r, position, "unknown opcode %u; " NEWER_HEADERS_HINT, c.opcode);
  if (length > r->word_count - position)
    weir_reader_refuse(r, &c, "has %u words, but the file is truncated after %u", length,
                       r->word_count - position);
  if (length < words_up_to_result(grammar)) weir_reader_refuse(r, &c, "has too few operands");
  return length;
}

weir_string weir_read_string(reader *r, cursor *c) {
  const char *text = (const char *)(r->words + c->at);
  const char *end = memchr(text, 0, (c->end - c->at) * sizeof(uint32_t));
  if (!end) weir_reader_refuse(r, c, "has a string that does not end");
  size_t length = (size_t)(end - text);
  c->at += (uint32_t)(length / sizeof(uint32_t)) + 1;
  return (weir_string){text, length};
}

int64_t weir_read_number(reader *r, cursor *c, const weir_type *type) {
  unsigned width = weir_is_integer(type) || weir_is_float(type) ? weir_bit_width(type) : 0;
  if (width < 2 || width > 64)
    weir_reader_refuse(r, c, "needs an integer or a float of at most 64 bits, not %s",
                       weir_type_text(type));
  uint64_t bits = read_word(r, c);
  if (width > 32) bits |= (uint64_t)read_word(r, c) << 32;
  return (int64_t)weir_zero_extend(bits, width);
}

static weir_arena *scratch_arena(const reader *r) {
  return r->function.body ? r->function_arena : r->arena;
}

const weir_attr *weir_read_remaining_words(reader *r, cursor *c) {
  int64_t few[8];
  size_t count = c->end - c->at;
  int64_t *words = count <= WEIR_COUNT_OF(few) ? few : WEIR_NEW(scratch_arena(r), int64_t, count);
  for (size_t i = 0; i < count; i++) words[i] = read_word(r, c);
  return weir_spirv_words_attr(r->ctx, (weir_ints){words, count});
}

static void check_enumerant(reader *r, const cursor *c, const weir_attr_def *def, uint32_t value) {
  if (!weir_spirv_enumerant_find(def, value))
    weir_reader_refuse(r, c, "has the unknown %s %u; " NEWER_HEADERS_HINT,
                       weir_spirv_enumeration_name(def), value);
}

const weir_attr *weir_read_enumerant(reader *r, cursor *c, const weir_attr_def *def) {
  uint32_t value = read_word(r, c);
  if (!def->bit_separator) check_enumerant(r, c, def, value);
  else
    for (uint32_t bits = value; bits; bits &= bits - 1)
      check_enumerant(r, c, def, lowest_bit(bits));
  return weir_enum_attr(r->ctx, def, value);
}

static void add_literal(reader *r, operand_vector *into, const weir_attr *literal) {
  weir_push(scratch_arena(r), into, (operand){0, literal});
}

static void add_id(reader *r, cursor *c, operand_vector *into) {
  weir_push(scratch_arena(r), into, (operand){read_id(r, c), NULL});
}

/// New source languages appear often and change nothing, so one that is unknown stays a number.
static bool is_unknown_language(const reader *r, const cursor *c, const weir_attr_def *def) {
  return def == &weir_spirv_source_language_attr_def && has_more(c) &&
         !weir_spirv_enumerant_find(def, r->words[c->at]);
}

/// How LLVM's translator says, in debug information, that a pointer has no address space.
static bool is_absent_storage_class(const reader *r, const cursor *c, const weir_attr_def *def) {
  return def == &weir_spirv_storage_class_attr_def && c->opcode == OP(EXT_INST) && has_more(c) &&
         r->words[c->at] == UINT32_MAX;
}

static void read_slot(reader *r, cursor *c, weir_spirv_slot slot, operand_vector *into) {
  switch (slot.encoding) {
  case WEIR_SPIRV_ENCODE_VALUE:
  case WEIR_SPIRV_ENCODE_ID_ATTR:
  case WEIR_SPIRV_ENCODE_ID_ENUM: add_id(r, c, into); return;
  case WEIR_SPIRV_ENCODE_STRING:
    add_literal(r, into, weir_string_attr(r->ctx, weir_read_string(r, c)));
    return;
  case WEIR_SPIRV_ENCODE_SPECIAL: // Outside the core, only pairs of ids.
    if (c->opcode != OP(EXT_INST)) break;
    add_id(r, c, into);
    return;
  case WEIR_SPIRV_ENCODE_ENUM:
  case WEIR_SPIRV_ENCODE_MEMORY_ACCESS: {
    if (is_unknown_language(r, c, weir_spirv_slot_enum(slot))) break;
    if (is_absent_storage_class(r, c, weir_spirv_slot_enum(slot))) break;
    const weir_attr *enumerant = weir_read_enumerant(r, c, weir_spirv_slot_enum(slot));
    add_literal(r, into, enumerant);
    weir_read_parameters(r, c, enumerant, into);
    return;
  }
  default: break;
  }
  add_literal(r, into, weir_spirv_literal_attr(r->ctx, read_word(r, c)));
}

static void read_slots(reader *r, cursor *c, weir_spirv_slots slots, operand_vector *into) {
  for (size_t i = 0; i < slots.count; i++) {
    if (slots.at[i].arity == WEIR_ONE || has_more(c)) read_slot(r, c, slots.at[i], into);
    while (slots.at[i].arity == WEIR_VARIADIC && has_more(c)) read_slot(r, c, slots.at[i], into);
  }
}

void weir_read_parameters(reader *r, cursor *c, const weir_attr *enumerant, operand_vector *into) {
  const weir_attr_def *def = weir_attr_def_of(enumerant);
  uint32_t value = (uint32_t)weir_attr_int(enumerant);
  if (!def->bit_separator)
    read_slots(r, c, weir_spirv_enumerant_parameters(weir_spirv_enumerant_find(def, value)), into);
  for (uint32_t bits = def->bit_separator ? value : 0; bits; bits &= bits - 1)
    read_slots(r, c,
               weir_spirv_enumerant_parameters(weir_spirv_enumerant_find(def, lowest_bit(bits))),
               into);
}

operand_vector weir_read_operands(reader *r, cursor *c, const weir_spirv_instruction *grammar) {
  operand_vector operands = {0};
  if (grammar) read_slots(r, c, weir_spirv_instruction_slots(grammar), &operands);
  while (!grammar && has_more(c)) add_id(r, c, &operands);
  expect_end(r, c);
  return operands;
}

extended_instruction weir_read_extended_instruction(reader *r, cursor *c) {
  uint32_t set_id = read_id(r, c);
  if (defining_opcode(r, set_id) != OP(EXT_INST_IMPORT))
    weir_reader_refuse(r, c, "takes %s for an instruction set, which it is not",
                       weir_reader_id_text(r, set_id));
  const global *import = weir_reader_resolve(r, c, set_id);
  extended_instruction found = {import->set, weir_attr_params(import->operand)->text,
                                read_word(r, c), 0};
  if (found.set == WEIR_SPIRV_SET_OTHER) return found;
  found.grammar = weir_spirv_instruction_find(found.set, found.number);
  if (!found.grammar)
    weir_reader_refuse(r, c, "has the unknown %s instruction %u; " NEWER_HEADERS_HINT,
                       weir_spirv_set_name(found.set), found.number);
  return found;
}

/// A label, a decoration group, or the void result of a call: the IR has nothing to stand for
/// these.
static bool has_no_value(reader *r, uint32_t id) {
  cursor c = definition_of(r, id);
  if (c.opcode == OP(DECORATION_GROUP)) return true;
  if (!r->ids[id].is_local || weir_spirv_is_extended(c.opcode)) return false;
  return !c.type_id || weir_reader_type(r, &c, c.type_id) == weir_none_type(r->ctx);
}

operand_vector weir_read_extended_operands(reader *r, cursor *c, extended_instruction extended) {
  static const char prefix[] = "NonSemantic.";
  operand_vector operands = weir_read_operands(r, c, extended.grammar);
  if (strncmp(extended.set_name.at, prefix, strlen(prefix)) != 0) return operands;
  for (size_t i = 0; i < operands.count; i++) {
    if (!has_no_value(r, operands.at[i].id)) continue;
    weir_report(
        r->ctx, WEIR_WARNING, weir_reader_offset(r, c->start),
        "operand %zu of this non-semantic instruction has no value, and becomes the type void", i);
    operands.at[i] = (operand){0, weir_type_attr(weir_none_type(r->ctx))};
  }
  return operands;
}
