// Splits SPIR-V assembly into tokens. Lines mean nothing to it, except that they end comments.
#ifndef WEIR_SPIRV_TOKENS_H
#define WEIR_SPIRV_TOKENS_H

#include "format.h"

/// A string with its quotes, "=", or a run of anything else. Empty at the end of the text.
typedef struct token {
  weir_string text;
  text_place place;
  bool is_open_string; ///< The text ended first.
} token;

typedef struct lexer {
  const char *at, *end, *line_start;
  uint32_t line;
  token next, after_next;
} lexer;

lexer weir_start_lexer(weir_string text, uint32_t lines_before);
token weir_take_token(lexer *l);
/// Whether the next token is an opcode, or an id that is being defined.
bool weir_starts_instruction(const lexer *l);

static inline bool token_begins(token t, char first) {
  return t.text.count && t.text.at[0] == first;
}

static inline bool is_opcode(token t) {
  return t.text.count > 2 && memcmp(t.text.at, "Op", 2) == 0 && t.text.at[2] >= 'A' &&
         t.text.at[2] <= 'Z';
}

#endif
