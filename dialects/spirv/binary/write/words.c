// Puts instructions together, word by word.
#include "writer.h"

enum { RECURSION_LIMIT = 4 * WEIR_MAX_NESTING };

void weir_writer_fail(writer *w, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = weir_arena_vformat(w->arena, format, arguments);
  va_end(arguments);
  weir_op_error(w->op, "%s", message);
  longjmp(w->on_fault, 1);
}

void weir_writer_descend(writer *w) {
  if (++w->recursion > RECURSION_LIMIT)
    weir_writer_fail(w, "depends on a chain of types, constants and symbols past the limit of %d",
                     RECURSION_LIMIT);
}

WEIR_OUT_OF_LINE static void require_opcode(writer *w, uint32_t opcode) {
  weir_require_instruction(w, weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode));
  w->core_opcodes_met[opcode / 64] |= UINT64_C(1) << opcode % 64;
}

size_t weir_writer_begin(writer *w, uint32_t opcode) {
  if (opcode > OPCODE_MASK || !(w->core_opcodes_met[opcode / 64] >> opcode % 64 & 1))
    require_opcode(w, opcode);
  put(w, opcode);
  return w->stack.count - 1;
}

static void append(writer *w, section_kind into, uint32_t opcode, size_t first, size_t count) {
  word_vector *words = &w->sections[into].words;
  weir_reserve(w->arena, words, words->count + count + 1);
  words->at[words->count++] = (uint32_t)(count + 1) << WORD_COUNT_SHIFT | opcode;
  // Not memcpy(), whose wide loads would wait for the narrow stores that have just been made.
  for (size_t i = 0; i < count; i++) words->at[words->count++] = w->stack.at[first + i];
}

static uint32_t continuation_of(writer *w, uint32_t opcode, size_t word_count) {
  uint32_t continuation = weir_spirv_continuation(opcode);
  if (continuation == NO_OPCODE ||
      !weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_LONG_COMPOSITES_INTEL))
    weir_writer_fail(w, "needs an Op%s of %zu words, past SPIR-V's limit of %d",
                     weir_spirv_opcode_name(opcode), word_count, INSTRUCTION_LIMIT);
  return continuation;
}

WEIR_OUT_OF_LINE static void append_in_parts(writer *w, size_t start, section_kind into) {
  size_t next = start + 1, end = w->stack.count;
  uint32_t opcode = w->stack.at[start];
  for (; end - next >= INSTRUCTION_LIMIT; next += INSTRUCTION_LIMIT - 1) {
    append(w, into, opcode, next, INSTRUCTION_LIMIT - 1);
    opcode = continuation_of(w, w->stack.at[start], end - start);
  }
  append(w, into, opcode, next, end - next);
}

void weir_writer_finish(writer *w, size_t start, section_kind into) {
  size_t count = w->stack.count - start - 1;
  if (count < INSTRUCTION_LIMIT) append(w, into, w->stack.at[start], start + 1, count);
  else append_in_parts(w, start, into);
  w->stack.count = start;
}

void weir_write_words(writer *w, section_kind into, uint32_t opcode, const uint32_t *words,
                      size_t count) {
  size_t start = weir_writer_begin(w, opcode);
  for (size_t i = 0; i < count; i++) put(w, words[i]);
  weir_writer_finish(w, start, into);
}

void weir_put_string(writer *w, weir_string text) {
  if (text.count && memchr(text.at, 0, text.count))
    weir_writer_fail(w, "has a name or string with a NUL in it, which SPIR-V cannot hold");
  for (size_t at = 0; at <= text.count; at += sizeof(uint32_t)) {
    uint32_t word = 0;
    if (at < text.count) memcpy(&word, text.at + at, WEIR_MIN(sizeof word, text.count - at));
    put(w, word);
  }
}

void weir_put_number(writer *w, const weir_type *type, int64_t value) {
  unsigned width = weir_bit_width(type);
  bool is_signed = weir_is_integer(type) && weir_integer_signedness(type) == WEIR_SIGNED;
  uint64_t bits = is_signed ? (uint64_t)weir_sign_extend((uint64_t)value, width)
                            : weir_zero_extend((uint64_t)value, width);
  put(w, (uint32_t)bits);
  if (width > 32) put(w, (uint32_t)(bits >> 32));
}

void weir_put_word_list(writer *w, const weir_attr *words) {
  for (size_t i = 0, count = weir_attr_elements(words).count; i < count; i++)
    put(w, weir_spirv_word_at(words, i));
}

void weir_put_enumerant(writer *w, const weir_attr_def *def, int64_t value) {
  weir_require_enumerant(w, def, (uint32_t)value);
  put(w, (uint32_t)value);
}

/// The id of an OpString or an OpExtInstImport. `text` is an attribute that holds the string.
static uint32_t text_id(writer *w, const weir_attr *text, uint32_t opcode, section_kind into) {
  const uint32_t *known = weir_map_get(&w->text_ids, WEIR_KEY(text));
  if (known) return *known;
  uint32_t id = new_id(w);
  weir_map_put(w->arena, &w->text_ids, WEIR_KEY(text),
               weir_arena_copy(w->arena, &id, 1, sizeof id));
  size_t start = weir_writer_begin(w, opcode);
  put(w, id);
  weir_put_string(w, weir_attr_params(text)->text);
  weir_writer_finish(w, start, into);
  return id;
}

uint32_t weir_writer_import_id(writer *w, weir_string set) {
  return text_id(w, weir_string_attr(w->ctx, set), OP(EXT_INST_IMPORT), IMPORTS);
}

static bool is_enumerant(const weir_attr *operand) {
  return weir_attr_def_of(operand)->cases.count;
}

bool weir_operand_is_id(const weir_attr *operand) {
  return !weir_spirv_is_literal(operand) && !weir_attr_is(operand, &weir_string_attr_def);
}

static uint32_t operand_id(writer *w, const weir_attr *operand) {
  if (weir_attr_is(operand, &weir_symbol_attr_def)) return weir_writer_symbol_id(w, operand);
  if (weir_attr_is(operand, &weir_type_attr_def))
    return weir_writer_type_id(w, weir_attr_type(operand));
  if (weir_attr_is(operand, &weir_spirv_string_attr_def))
    return text_id(w, operand, OP(STRING), STRINGS);
  if (weir_attr_is(operand, &weir_spirv_import_attr_def))
    return weir_writer_import_id(w, weir_attr_params(operand)->text);
  if (!weir_spirv_typed_type(operand))
    weir_writer_fail(w, "has %s, which is no SPIR-V operand", weir_attr_text(operand));
  return weir_writer_constant_id(w, weir_spirv_typed_value(operand),
                                 weir_spirv_typed_type(operand));
}

void weir_put_operand(writer *w, const weir_attr *operand) {
  if (weir_operand_is_id(operand)) put(w, operand_id(w, operand));
  else if (is_enumerant(operand))
    weir_put_enumerant(w, weir_attr_def_of(operand), weir_attr_int(operand));
  else if (weir_attr_is(operand, &weir_string_attr_def))
    weir_put_string(w, weir_attr_string(operand));
  else put(w, (uint32_t)weir_attr_int(operand));
}

void weir_put_operands(writer *w, weir_attrs operands, weir_spirv_slots slots) {
  for (size_t i = 0; i < operands.count; i++) {
    if (i < slots.count && slots.at[i].encoding == WEIR_SPIRV_ENCODE_ENUM &&
        weir_spirv_is_literal(operands.at[i]))
      weir_put_enumerant(w, weir_spirv_slot_enum(slots.at[i]), weir_attr_int(operands.at[i]));
    else weir_put_operand(w, operands.at[i]);
  }
}

WEIR_OUT_OF_LINE static void change_line(writer *w, section_kind into, weir_location location) {
  section *target = &w->sections[into];
  // A place in the module's own text or binary says nothing about its source.
  weir_position place = weir_location_position(w->ctx, location);
  if (!place.is_binary && place.file.count && !weir_string_equal(place.file, w->own_file)) {
    uint32_t file = text_id(w, weir_spirv_string_attr(w->ctx, place.file), OP(STRING), STRINGS);
    write_instruction(w, into, OP(LINE), file, place.line, place.column);
    target->line = location;
  } else if (target->line.bits) {
    weir_write_words(w, into, OP(NO_LINE), NULL, 0);
    target->line = (weir_location){0};
  }
}

void weir_write_line(writer *w, section_kind into, weir_location location) {
  if (weir_location_is_in_binary(location)) location = (weir_location){0};
  if (location.bits != w->sections[into].line.bits) change_line(w, into, location);
}
