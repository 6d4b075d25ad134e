// The first look at a binary: its header, the framing of its instructions, and for each id the
// instructions that define and annotate it. Afterwards a cursor can be placed on any of them.
#include "reader.h"

enum {
  ID_BOUND_LIMIT = 4194303, // The specification's, unless the file has more words than that.
  WORD_COUNT_LIMIT = 1 << 29,
};

static uint32_t first_word(weir_string bytes) {
  uint32_t word = 0;
  if (bytes.count >= sizeof word) memcpy(&word, bytes.at, sizeof word);
  return word;
}

bool weir_spirv_is_binary(weir_string bytes) {
  return first_word(bytes) == MAGIC_NUMBER || first_word(bytes) == __builtin_bswap32(MAGIC_NUMBER);
}

static void load_words(reader *r) {
  size_t count = r->bytes.count / sizeof(uint32_t);
  if (!weir_spirv_is_binary(r->bytes))
    weir_reader_fail(r, 0, "not a SPIR-V binary: it does not start with the magic number");
  if (count >= WORD_COUNT_LIMIT) weir_reader_fail(r, 0, "the file is past the limit of 2 GiB");
  if (count < HEADER_WORDS || r->bytes.count % sizeof(uint32_t))
    weir_reader_fail(r, (uint32_t)count, "the file is truncated within %s",
                     count < HEADER_WORDS ? "its header" : "a word");
  r->word_count = (uint32_t)count;
  bool is_swapped = first_word(r->bytes) != MAGIC_NUMBER;
  if (!is_swapped && (uintptr_t)r->bytes.at % _Alignof(uint32_t) == 0) {
    r->words = (const void *)r->bytes.at;
    return;
  }
  uint32_t *words = weir_arena_copy(r->arena, r->bytes.at, count, sizeof *words);
  for (size_t i = 0; is_swapped && i < count; i++) words[i] = __builtin_bswap32(words[i]);
  r->words = words;
}

static void check_header(reader *r) {
  uint32_t version = r->words[VERSION_WORD], bound = r->words[ID_BOUND_WORD];
  if (version < WEIR_SPIRV_VERSION(1, 0) || version > WEIR_SPIRV_VERSION(1, 6) || version & 0xff)
    weir_reader_fail(r, VERSION_WORD, "the version is 0x%08x, and Weir reads SPIR-V 1.0 to 1.6",
                     version);
  if (bound > ID_BOUND_LIMIT && bound > r->word_count)
    weir_reader_fail(r, ID_BOUND_WORD, "the id bound %u is past the limit of %d", bound,
                     ID_BOUND_LIMIT);
}

static bool annotates_member(const reader *r, uint32_t opcode) {
  return opcode == OP(MEMBER_NAME) || opcode == OP(MEMBER_DECORATE) ||
         opcode == OP(MEMBER_DECORATE_STRING) || opcode == r->recent.member_decorate_id ||
         opcode == OP(GROUP_MEMBER_DECORATE);
}

bool weir_reader_is_annotation(const reader *r, uint32_t opcode) {
  return opcode == OP(NAME) || opcode == OP(DECORATE) || opcode == OP(DECORATE_ID) ||
         opcode == OP(DECORATE_STRING) || opcode == OP(GROUP_DECORATE) ||
         annotates_member(r, opcode);
}

static void link_target(reader *r, cursor *c) {
  uint32_t id = read_id(r, c), member = NO_MEMBER;
  if (annotates_member(r, c->opcode)) {
    member = read_word(r, c);
    if (defining_opcode(r, id) != OP(TYPE_STRUCT) || member == NO_MEMBER)
      weir_reader_refuse(r, c, "names member %u of %s, which has no such member", member,
                         weir_reader_id_text(r, id));
  }
  void **first = weir_map_slot(r->arena, &r->annotations, id);
  *first =
      weir_arena_copy(r->arena, &(annotation){c->start, member, *first}, 1, sizeof(annotation));
  r->ids[id].is_annotated = true;
}

static void link_annotation(reader *r, cursor c) {
  if (c.opcode != OP(GROUP_DECORATE) && c.opcode != OP(GROUP_MEMBER_DECORATE)) {
    link_target(r, &c);
    return;
  }
  uint32_t group = read_id(r, &c);
  if (defining_opcode(r, group) != OP(DECORATION_GROUP))
    weir_reader_refuse(r, &c, "takes %s for a decoration group, which it is not",
                       weir_reader_id_text(r, group));
  while (has_more(&c)) {
    cursor target = c;
    if (defining_opcode(r, read_id(r, &target)) == OP(DECORATION_GROUP))
      weir_reader_refuse(r, &c, "applies one decoration group to another");
    link_target(r, &c);
  }
}

static void define_id(reader *r, const cursor *c, bool is_local) {
  if (c->result_id == 0 || c->result_id >= r->id_count)
    weir_reader_refuse(r, c, "defines %s, which is not between 0 and the id bound %u",
                       weir_reader_id_text(r, c->result_id), r->id_count);
  id_entry *entry = &r->ids[c->result_id];
  if (entry->place)
    weir_reader_refuse(r, c, "defines %s a second time", weir_reader_id_text(r, c->result_id));
  entry->is_local = is_local;
  entry->place = is_local ? c->start : (uint32_t)r->globals.count;
  if (!is_local) weir_push(r->arena, &r->globals, (global){.definition = c->start});
}

/// A void result is kept only if another extended instruction refers to it.
static void mark_extended_operands(reader *r, const cursor *c) {
  for (uint32_t at = c->at + 2; at < c->end; at++)
    if (r->words[at] < r->id_count) r->ids[r->words[at]].is_extended_operand = true;
}

static void index_instructions(reader *r, word_vector *annotations) {
  uint32_t function = 0;
  for (uint32_t position = HEADER_WORDS; position < r->word_count;) {
    cursor c = weir_read_instruction_at(r, position);
    if (!function) weir_join_continuations(r, &c);
    position = c.end;
    if (c.grammar->flags & WEIR_SPIRV_HAS_RESULT_ID) define_id(r, &c, function != 0);
    if (function && c.opcode == OP(FUNCTION)) weir_reader_refuse(r, &c, "is inside a function");
    if (function && c.opcode == OP(FUNCTION_END)) weir_push(r->arena, &r->function_ends, c.end);
    if (c.opcode == OP(FUNCTION)) function = c.start;
    else if (c.opcode == OP(FUNCTION_END)) function = 0;
    else if (function && weir_spirv_is_extended(c.opcode)) mark_extended_operands(r, &c);
    else if (!function && weir_reader_is_annotation(r, c.opcode))
      weir_push(r->arena, annotations, c.start);
  }
  if (function)
    weir_reader_fail(r, function, "the file is truncated: this function has no OpFunctionEnd");
}

void weir_reader_index(reader *r) {
  load_words(r);
  check_header(r);
  r->id_count = r->words[ID_BOUND_WORD];
  weir_push(r->arena, &r->globals, (global){0});
  r->ids = WEIR_NEW(r->arena, id_entry, r->id_count);
  word_vector annotations = {0};
  index_instructions(r, &annotations);

  // Backwards, since each goes to the front of its list.
  while (annotations.count) link_annotation(r, weir_read_instruction_at(r, weir_pop(&annotations)));
}
