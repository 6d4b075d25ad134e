// What assembling and disassembling share: a module's words, and the walk through one instruction's
// operands that says, from the grammar and the words so far, what form the next one has.
#ifndef WEIR_SPIRV_LISTING_H
#define WEIR_SPIRV_LISTING_H

#include "format.h"
#include <weir/internal/spirv_vocabulary.h>

typedef struct listing {
  weir_context *ctx;
  weir_arena *arena;
  word_vector words;
  word_vector definitions; ///< By id, the position of its instruction; 0 until that is complete.
  /// The versions that have all the instructions and enumerants so far.
  uint32_t first_version, last_version;

  uint32_t start, opcode;                ///< Of the current instruction.
  WEIR_VECTOR(weir_spirv_slot) expected; ///< Its remaining operands, the next one last.
} listing;

typedef enum operand_kind {
  NO_OPERAND,
  ID_OPERAND,
  NUMBER_OPERAND,
  STRING_OPERAND,
  NAMED_OPERAND
} operand_kind;

typedef struct operand_form {
  operand_kind kind;
  weir_spirv_slot slot;
  const weir_type *type;              ///< Of a number. NULL if the module gives it none that fits.
  const weir_spirv_vocabulary *names; ///< Of a named operand.
} operand_form;

// ---- listing.c

listing weir_listing_create(weir_arena *arena);
/// The walk covers what follows the result type and id.
void weir_listing_begin(listing *l, uint32_t start, const weir_spirv_instruction *grammar);
/// The form of the operand that may come at `position`.
operand_form weir_listing_expect(listing *l, uint32_t position);
/// That operand is there, and `words` have it.
void weir_listing_accept(listing *l, uint32_t position, operand_form form);
/// For an instruction that is complete.
void weir_listing_define(listing *l, uint32_t id, uint32_t start);

/// 0 if the instruction has none.
static inline uint32_t weir_result_id(const uint32_t *words,
                                      const weir_spirv_instruction *grammar) {
  if (!(grammar->flags & WEIR_SPIRV_HAS_RESULT_ID)) return 0;
  return words[grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE ? 2 : 1];
}
/// Word `index` of the instruction that defines `id`, or 0 if there is none.
uint32_t weir_defining_word(const listing *l, uint32_t id, size_t index);
static inline uint32_t weir_defining_opcode(const listing *l, uint32_t id) {
  return weir_defining_word(l, id, 0) & OPCODE_MASK;
}
/// The string at `position`. If it has no terminator ahead of `end`, it takes all of those words.
weir_string weir_listing_string(const listing *l, uint32_t position, uint32_t end);
/// The integer or float type that `id` declares, or NULL.
const weir_type *weir_listing_number_type(const listing *l, uint32_t id);

// ---- numbers.c

/// Sets `bits` as an instruction holds them. Returns NULL, or else what completes "'TEXT' ...".
const char *weir_parse_literal(weir_arena *arena, weir_string text, const weir_type *type,
                               uint64_t *bits);
void weir_print_literal(weir_text_buffer *out, const weir_type *type, uint64_t bits);

static inline uint32_t weir_literal_words(const weir_type *type) {
  return weir_bit_width(type) > 32 ? 2 : 1;
}

/// The number of that type at `position`.
static inline uint64_t weir_literal_at(const listing *l, uint32_t position, const weir_type *type) {
  uint64_t high = weir_literal_words(type) == 2 ? l->words.at[position + 1] : 0;
  return high << 32 | l->words.at[position];
}

// ---- id_names.c

/// A different name for each id of a complete module, without "%". Fills `definitions` too.
const char **weir_choose_id_names(listing *l);

#endif
