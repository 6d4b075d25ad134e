// Splits IR text into tokens, one at a time and without allocating. A copy of a lexer is a
// bookmark.
#ifndef WEIR_TEXT_LEXER_H
#define WEIR_TEXT_LEXER_H

#include <weir/internal/scalar_text.h>
#include <weir/support.h>

/// Punctuation, and a token that starts with one of % ^ @ # ! ", has that character as its kind.
enum {
  WEIR_TOKEN_END = 256,
  WEIR_TOKEN_INVALID,
  WEIR_TOKEN_WORD,
  WEIR_TOKEN_INTEGER,
  WEIR_TOKEN_FLOAT,
  WEIR_TOKEN_ARROW,
  WEIR_TOKEN_ELLIPSIS,
  WEIR_TOKEN_METADATA_BEGIN,
  WEIR_TOKEN_METADATA_END,
};

typedef struct weir_lexer {
  int kind;
  weir_string text;
  const char *problem; ///< What is wrong with an invalid token.
  const char *previous_end;
  const char *line_start;
  const char *end;
  uint32_t line;
} weir_lexer;

weir_lexer weir_lexer_start(weir_string text, uint32_t first_line);
void weir_lexer_advance(weir_lexer *lexer);
/// Goes on from `position`, which is not ahead of the current token's start.
void weir_lexer_seek(weir_lexer *lexer, const char *position);
/// The end of the string that opens at `quote`, or NULL if its line ends first.
const char *weir_skip_string(const char *quote, const char *end);
/// The end of the name that follows a % ^ # or !.
const char *weir_skip_suffix(const char *at, const char *end);
bool weir_is_identifier(weir_string text);

// <ctype.h> depends on the locale.
static inline bool weir_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool weir_is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
static inline bool weir_is_word_character(char c) {
  return weir_is_letter(c) || weir_is_digit(c) || c == '.' || c == '$';
}
static inline bool weir_is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

static inline weir_string weir_span(const char *from, const char *to) {
  return (weir_string){from, (size_t)(to - from)};
}
static inline weir_string weir_drop(weir_string text, size_t count) {
  return (weir_string){text.at + count, text.count - count};
}
static inline bool weir_spells(weir_string text, const char *word) {
  return weir_string_equal(text, weir_str(word));
}
static inline bool weir_starts_with(weir_string text, const char *prefix) {
  return text.count >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

/// The arguments of "%.*s" in a message, which quotes no more than a line's worth.
#define WEIR_QUOTE(string) (int)((string).count < 100 ? (string).count : 100), (string).at

#endif
