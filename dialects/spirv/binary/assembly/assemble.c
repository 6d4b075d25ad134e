// Reads SPIR-V assembly: turns it into the words of a binary, noting the token that each came from,
// and hands those to the binary reader, whose messages then point into the text.
//
// Any fault is reported and unwinds to the start.
#include "listing.h"
#include "tokens.h"

#include <setjmp.h>

enum { SHOWN_BYTES = 64 };
#define SHOWN(text) (int)WEIR_MIN((text).count, SHOWN_BYTES), (text).at

typedef struct id_facts {
  uint32_t number;
  text_place first_place;
  bool is_in_interface, is_used_in_function;
} id_facts;

typedef struct assembler {
  listing code;
  lexer tokens;
  jmp_buf on_fault;
  weir_string file;
  WEIR_VECTOR(text_place) places; ///< One for each word.
  weir_string_map ids;            ///< From a name with its "%" to id_facts.
  WEIR_VECTOR(weir_string) id_names;
  bool is_in_function, has_entry_point;
  bool has_raw_instruction; ///< Which ids that defines is not known here.
} assembler;

static _Noreturn WEIR_PRINTF(3) void fail(assembler *a, text_place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(a->code.ctx, WEIR_ERROR,
               weir_file_location(a->code.ctx, a->file, place.line, place.column), format,
               arguments);
  va_end(arguments);
  longjmp(a->on_fault, 1);
}

static _Noreturn void fail_to_expect(assembler *a, token found, const char *wanted) {
  for (size_t i = 0; i < found.text.count && !token_begins(found, '"'); i++) {
    unsigned char byte = (unsigned char)found.text.at[i];
    if (byte >= ' ' && byte <= '~') continue;
    found.place.column += (uint32_t)i;
    fail(a, found.place,
         "expected %s, not the byte 0x%02X; only ASCII may stand outside strings and comments",
         wanted, byte);
  }
  if (!found.text.count) fail(a, found.place, "expected %s, but the text ends", wanted);
  if (token_begins(found, '"')) fail(a, found.place, "expected %s, not a string", wanted);
  fail(a, found.place, "expected %s, not '%.*s'", wanted, SHOWN(found.text));
}

static uint32_t position_of_next_word(const assembler *a) { return (uint32_t)a->code.words.count; }

static void put(assembler *a, text_place place, uint32_t word) {
  weir_push(a->code.arena, &a->code.words, word);
  weir_push(a->code.arena, &a->places, place);
}

static token without_start(token t, size_t count) {
  t.text = (weir_string){t.text.at + count, t.text.count - count};
  t.place.column += (uint32_t)count;
  return t;
}

// ---- Operands

/// Ids are numbered as they first appear, whatever their names.
static id_facts *put_id(assembler *a, token t) {
  if (!token_begins(t, '%') || t.text.count == 1) fail_to_expect(a, t, "an id, such as %name");
  void **known = weir_string_map_slot(a->code.arena, &a->ids, t.text);
  if (!*known) {
    id_facts facts = {.number = (uint32_t)a->id_names.count, .first_place = t.place};
    *known = weir_arena_copy(a->code.arena, &facts, 1, sizeof facts);
    weir_push(a->code.arena, &a->id_names, t.text);
  }
  id_facts *id = *known;
  id->is_in_interface |= a->code.opcode == OP(ENTRY_POINT);
  id->is_used_in_function |= a->is_in_function;
  put(a, t.place, id->number);
  return id;
}

static bool starts_number(token t) {
  return t.text.count && t.text.at[0] && strchr("0123456789+-.", t.text.at[0]);
}

static void put_number(assembler *a, token t, const weir_type *type) {
  if (!type)
    fail(a, t.place,
         "this number needs an integer or float type of at most 64 bits, declared above");
  if (!starts_number(t) || memchr(t.text.at, 0, t.text.count)) fail_to_expect(a, t, "a number");
  uint64_t bits = 0;
  const char *fault = weir_parse_literal(a->code.arena, t.text, type, &bits);
  if (fault && weir_is_float(type))
    fail(a, t.place, "'%.*s' %s %s", SHOWN(t.text), fault, weir_type_text(type));
  if (fault)
    fail(a, t.place, "'%.*s' %s %ssigned %u-bit integer", SHOWN(t.text), fault,
         weir_integer_signedness(type) == WEIR_SIGNED ? "" : "un", weir_bit_width(type));
  put(a, t.place, (uint32_t)bits);
  if (weir_literal_words(type) == 2) put(a, t.place, (uint32_t)(bits >> 32));
}

static void put_word(assembler *a, token t) {
  put_number(a, t, weir_integer_type(a->code.ctx, 32));
}

/// A backslash stands for the character after it.
static void put_string(assembler *a, token t) {
  if (!token_begins(t, '"')) fail_to_expect(a, t, "a string in double quotes");
  if (t.is_open_string) fail(a, t.place, "this string does not end");
  if (memchr(t.text.at, 0, t.text.count)) fail(a, t.place, "a string cannot hold a NUL");
  uint32_t word = 0, shift = 0;
  for (size_t i = 1; i + 1 < t.text.count; i++) {
    i += t.text.at[i] == '\\';
    word |= (uint32_t)(unsigned char)t.text.at[i] << shift;
    shift = (shift + 8) % 32;
    if (shift) continue;
    put(a, t.place, word);
    word = 0;
  }
  put(a, t.place, word);
}

/// `prefix` is what the text has ahead of each name.
static uint32_t value_of_name(assembler *a, token t, const weir_spirv_vocabulary *names,
                              const char *prefix) {
  uint32_t value = 0;
  weir_string name = without_start(t, strlen(prefix)).text;
  if (weir_spirv_find_spelling(names, name, &value)) return value;
  const char *nearest = weir_spirv_nearest_spelling(names, name);
  if (nearest)
    fail(a, t.place, "unknown %s '%.*s'; did you mean '%s%s'?", names->title, SHOWN(t.text), prefix,
         nearest);
  fail_to_expect(a, t,
                 weir_arena_format(a->code.arena,
                                   "a name of %s that this build's SPIRV-Headers have",
                                   names->title));
}

static void put_name(assembler *a, token t, const weir_spirv_vocabulary *names) {
  uint32_t value = 0;
  token rest = t;
  for (const char *bar; names->is_mask && (bar = memchr(rest.text.at, '|', rest.text.count));) {
    token part = {.text = {rest.text.at, (size_t)(bar - rest.text.at)}, .place = rest.place};
    if (!part.text.count || part.text.count + 1 == rest.text.count)
      fail(a, rest.place, "a mask has names with '|' between them, and no spaces");
    value |= value_of_name(a, part, names, "");
    rest = without_start(rest, part.text.count + 1);
  }
  put(a, t.place, value | value_of_name(a, rest, names, ""));
}

static void put_operand(assembler *a, token t, operand_form form) {
  if (form.kind == ID_OPERAND) put_id(a, t);
  else if (form.kind == STRING_OPERAND) put_string(a, t);
  else if (form.kind == NUMBER_OPERAND) put_number(a, t, form.type);
  // A set may have instructions that are newer than its names.
  else if (weir_spirv_is_extended(a->code.opcode) && starts_number(t)) put_word(a, t);
  else put_name(a, t, form.names);
}

static bool has_operand(const assembler *a) {
  return a->tokens.next.text.count && !weir_starts_instruction(&a->tokens);
}

/// After a `!word`, the grammar no longer applies, and each token says for itself what it is.
static void put_raw_operands(assembler *a) {
  while (has_operand(a)) {
    token t = weir_take_token(&a->tokens);
    if (token_begins(t, '%')) put_id(a, t);
    else if (token_begins(t, '"')) put_string(a, t);
    else if (token_begins(t, '!')) put_word(a, without_start(t, 1));
    else if (memchr(t.text.at, '.', t.text.count))
      put_number(a, t, weir_float_type(a->code.ctx, WEIR_F32));
    else if (token_begins(t, '-'))
      put_number(a, t, weir_integer_type_with_sign(a->code.ctx, 32, WEIR_SIGNED));
    else put_word(a, t);
  }
}

static _Noreturn void fail_to_complete(assembler *a, token opcode, const char *wanted) {
  fail(a, opcode.place, "%.*s has too few operands; expected %s", SHOWN(opcode.text), wanted);
}

static void put_operands(assembler *a, token opcode) {
  static const char *const descriptions[] = {
      [ID_OPERAND] = "an id", [NUMBER_OPERAND] = "a number", [STRING_OPERAND] = "a string"};
  for (;;) {
    uint32_t position = position_of_next_word(a);
    operand_form form = weir_listing_expect(&a->code, position);
    if (!has_operand(a)) {
      if (form.kind == NO_OPERAND || form.slot.arity != WEIR_ONE) return;
      fail_to_complete(a, opcode, form.names ? form.names->title : descriptions[form.kind]);
    }
    token t = a->tokens.next;
    if (token_begins(t, '!')) {
      if (form.kind != NO_OPERAND) put_raw_operands(a);
      return;
    }
    if (form.kind == NO_OPERAND && t.place.line == a->places.at[position - 1].line)
      fail(a, t.place, "%.*s has too many operands", SHOWN(opcode.text));
    if (form.kind == NO_OPERAND) return;
    put_operand(a, weir_take_token(&a->tokens), form);
    weir_listing_accept(&a->code, position, form);
  }
}

// ---- Instructions

static void put_instruction(assembler *a, token result, token opcode) {
  if (!is_opcode(opcode))
    fail_to_expect(a, opcode, "an instruction, such as OpName or %id = OpLabel");
  const weir_spirv_instruction *grammar = weir_spirv_instruction_find(
      WEIR_SPIRV_SET_CORE, value_of_name(a, opcode, weir_spirv_opcode_vocabulary(), "Op"));
  bool has_result = grammar->flags & WEIR_SPIRV_HAS_RESULT_ID, is_raw = false;
  if (has_result != (result.text.count != 0))
    fail(a, opcode.place,
         has_result ? "%.*s needs '%%id =' ahead of it" : "%.*s has no result to name",
         SHOWN(opcode.text));

  uint32_t start = position_of_next_word(a);
  put(a, has_result ? result.place : opcode.place, grammar->opcode);
  weir_listing_begin(&a->code, start, grammar);
  if (grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE) {
    if (!has_operand(a)) fail_to_complete(a, opcode, "the id of its result type");
    token type = weir_take_token(&a->tokens);
    is_raw = token_begins(type, '!');
    if (is_raw) put_word(a, without_start(type, 1));
    else put_id(a, type);
  }
  uint32_t result_id = has_result ? put_id(a, result)->number : 0;
  if (is_raw) put_raw_operands(a);
  else put_operands(a, opcode);

  uint32_t length = position_of_next_word(a) - start;
  if (length > INSTRUCTION_LIMIT)
    fail(a, opcode.place, "this instruction has %u words, past SPIR-V's limit of %d", length,
         INSTRUCTION_LIMIT);
  a->code.words.at[start] |= length << WORD_COUNT_SHIFT;
  if (has_result) weir_listing_define(&a->code, result_id, start);
  a->has_entry_point |= grammar->opcode == OP(ENTRY_POINT);
  a->is_in_function =
      grammar->opcode == OP(FUNCTION) || (a->is_in_function && grammar->opcode != OP(FUNCTION_END));
}

static void put_instructions(assembler *a) {
  while (a->tokens.next.text.count) {
    if (token_begins(a->tokens.next, '!') && has_operand(a)) {
      a->has_raw_instruction = true;
      put_raw_operands(a);
      continue;
    }
    token result = {0};
    if (token_begins(a->tokens.after_next, '=')) {
      result = weir_take_token(&a->tokens);
      weir_take_token(&a->tokens);
    }
    put_instruction(a, result, weir_take_token(&a->tokens));
  }
}

// ---- The module

static const id_facts *facts_of(const assembler *a, uint32_t id) {
  return weir_string_map_get(&a->ids, a->id_names.at[id]);
}

static void check_ids_are_defined(assembler *a) {
  for (uint32_t id = 1; id < a->id_names.count && !a->has_raw_instruction; id++) {
    if (weir_defining_word(&a->code, id, 0)) continue;
    fail(a, facts_of(a, id)->first_place, "%.*s is not defined", SHOWN(a->id_names.at[id]));
  }
}

/// Of a comment "; Version: 1.N" among those that open the text, as spirv-dis writes it; or 0.
static uint32_t stated_version(assembler *a, weir_string comments, uint32_t line) {
  static const char key[] = "; Version: 1.";
  for (size_t i = 0; i + strlen(key) < comments.count; i++) {
    line += comments.at[i] == '\n';
    if (memcmp(comments.at + i, key, strlen(key)) != 0) continue;
    weir_string minor = {comments.at + i + strlen(key), comments.count - i - strlen(key)};
    if (minor.at[0] < '0' || minor.at[0] > '6' ||
        (minor.count > 1 && (unsigned char)minor.at[1] > ' '))
      fail(a, (text_place){line, 1}, "Weir reads SPIR-V 1.0 to 1.6, and no other version");
    return WEIR_SPIRV_VERSION(1, (uint32_t)(minor.at[0] - '0'));
  }
  return 0;
}

/// Up to SPIR-V 1.3 an entry point lists only its inputs and outputs, and later all its variables.
static bool has_old_interfaces(const assembler *a) {
  bool uses_other_variable = false;
  for (uint32_t id = 1; id < a->id_names.count; id++) {
    uint32_t storage_class = weir_defining_word(&a->code, id, 3);
    if (weir_defining_opcode(&a->code, id) != OP(VARIABLE) ||
        storage_class == WEIR_SPIRV_STORAGE_CLASS_INPUT ||
        storage_class == WEIR_SPIRV_STORAGE_CLASS_OUTPUT ||
        storage_class == WEIR_SPIRV_STORAGE_CLASS_FUNCTION)
      continue;
    if (facts_of(a, id)->is_in_interface) return false;
    uses_other_variable |= facts_of(a, id)->is_used_in_function;
  }
  return a->has_entry_point && uses_other_variable;
}

static uint32_t latest_fitting_version(const assembler *a) {
  uint32_t last = a->code.last_version;
  if (has_old_interfaces(a)) last = WEIR_MIN(last, WEIR_SPIRV_VERSION(1, 3));
  return WEIR_MAX(last, a->code.first_version);
}

static bool try_to_assemble(assembler *a, weir_string text, uint32_t lines_before) {
  if (setjmp(a->on_fault)) return false;
  text_place top = {lines_before + 1, 1};
  if (text.count >= INT32_MAX) fail(a, top, "the file is past the limit of 2 GiB");
  a->tokens = weir_start_lexer(text, lines_before);
  weir_string comments = {text.at, text.count ? (size_t)(a->tokens.next.text.at - text.at) : 0};
  uint32_t version = stated_version(a, comments, top.line);
  for (int i = 0; i < HEADER_WORDS; i++) put(a, top, 0);
  weir_push(a->code.arena, &a->id_names, weir_str("%0"));
  put_instructions(a);
  check_ids_are_defined(a);
  weir_push(a->code.arena, &a->places, a->tokens.next.place);
  const uint32_t header[HEADER_WORDS] = {
      MAGIC_NUMBER, version ? version : latest_fitting_version(a), 0, (uint32_t)a->id_names.count};
  memcpy(a->code.words.at, header, sizeof header);
  return true;
}

typedef struct request {
  weir_context *ctx;
  weir_string name, text;
  uint32_t lines_before;
  weir_module *module;
} request;

static weir_status read_request(void *data) {
  request *asked = data;
  assembler a = {.code = weir_listing_create(weir_arena_create(asked->ctx)), .file = asked->name};
  if (try_to_assemble(&a, asked->text, asked->lines_before)) {
    weir_string bytes = {(const char *)a.code.words.at, a.code.words.count * sizeof(uint32_t)};
    assembly_origin origin = {a.places.at, a.id_names.at};
    asked->module = weir_spirv_read_words(asked->ctx, asked->name, bytes, &origin);
  }
  weir_arena_destroy(a.code.arena);
  return asked->module ? WEIR_OK : WEIR_FAILED;
}

weir_module *weir_spirv_read_assembly(weir_context *ctx, weir_string name, weir_string text,
                                      const weir_parse_options *options) {
  request asked = {ctx, name, text, options ? options->lines_before : 0, NULL};
  return weir_protect(ctx, read_request, &asked) == WEIR_OK ? asked.module : NULL;
}
