// Joins the instructions of SPV_INTEL_long_composites to the one that they continue.
//
// The operands move together in a copy of the words, and OpNops fill the room that is left, so that
// every other instruction keeps its position. The joined one may be too long for its first word.
#include "reader.h"

static uint32_t *own_words(reader *r) {
  if (!r->edited_words)
    r->words = r->edited_words =
        weir_arena_copy(r->arena, r->words, r->word_count, sizeof *r->words);
  return r->edited_words;
}

static uint32_t opcode_at(const reader *r, uint32_t position) {
  return position < r->word_count ? r->words[position] & OPCODE_MASK : NO_OPCODE;
}

void weir_join_continuations(reader *r, cursor *c) {
  uint32_t opcode = weir_spirv_continuation(c->opcode), next = c->end;
  if (opcode == NO_OPCODE || opcode_at(r, next) != opcode) return;
  uint32_t *words = own_words(r);
  while (opcode_at(r, next) == opcode) {
    cursor part = weir_read_instruction_at(r, next);
    memmove(words + c->end, words + part.at, (part.end - part.at) * sizeof *words);
    c->end += part.end - part.at;
    next = part.end;
  }
  for (uint32_t at = c->end; at < next; at++) words[at] = 1U << WORD_COUNT_SHIFT | OP(NOP);
  words[c->start] = c->opcode;
  weir_map_put(r->arena, &r->joined_ends, c->start,
               weir_arena_copy(r->arena, &c->end, 1, sizeof c->end));
}
