// The tokens of MLIR's syntax. The text need not end in a NUL.
#include "lexer.h"

static const char *skip_digits(const char *at, const char *end) {
  while (at < end && weir_is_digit(*at)) at++;
  return at;
}

static const char *skip_word(const char *at, const char *end) {
  while (at < end && weir_is_word_character(*at)) at++;
  return at;
}

const char *weir_skip_suffix(const char *at, const char *end) {
  if (at < end && weir_is_digit(*at)) return skip_digits(at, end);
  while (at < end && (weir_is_word_character(*at) || *at == '-')) at++;
  return at;
}

const char *weir_skip_string(const char *quote, const char *end) {
  for (const char *at = quote + 1; at < end && *at != '\n'; at++) {
    if (*at == '"') return at + 1;
    if (*at == '\\' && at + 1 < end && at[1] != '\n') at++;
  }
  return NULL;
}

bool weir_is_identifier(weir_string text) {
  return text.count && weir_is_letter(text.at[0]) &&
         skip_word(text.at, text.at + text.count) == text.at + text.count;
}

static const char *skip_blanks(weir_lexer *lexer, const char *at) {
  const char *end = lexer->end;
  while (at < end) {
    if (*at == '\n') {
      lexer->line++;
      lexer->line_start = ++at;
    } else if (weir_is_space(*at)) {
      at++;
    } else if (*at == '/' && at + 1 < end && at[1] == '/') {
      while (at < end && *at != '\n' && *at != '\r') at++;
    } else {
      break;
    }
  }
  return at;
}

// Each scan_*() sets the token's kind and returns its end.

static const char *scan_as(weir_lexer *lexer, int kind, const char *token_end) {
  lexer->kind = kind;
  return token_end;
}

static const char *scan_invalid(weir_lexer *lexer, const char *at, const char *problem) {
  lexer->problem = problem;
  return scan_as(lexer, WEIR_TOKEN_INVALID, at + 1);
}

static const char *skip_exponent(const char *at, const char *end) {
  if (at == end || (*at != 'e' && *at != 'E')) return at;
  const char *digits = at + 1 < end && (at[1] == '+' || at[1] == '-') ? at + 2 : at + 1;
  return digits < end && weir_is_digit(*digits) ? skip_digits(digits, end) : at;
}

static const char *scan_number(weir_lexer *lexer, const char *at) {
  const char *end = lexer->end;
  if (end - at > 2 && at[0] == '0' && at[1] == 'x' && weir_hex_value(at[2]) >= 0) {
    for (at += 2; at < end && weir_hex_value(*at) >= 0;) at++;
    return scan_as(lexer, WEIR_TOKEN_INTEGER, at);
  }
  at = skip_digits(at, end);
  if (at == end || *at != '.') return scan_as(lexer, WEIR_TOKEN_INTEGER, at);
  return scan_as(lexer, WEIR_TOKEN_FLOAT, skip_exponent(skip_digits(at + 1, end), end));
}

static const char *scan_string(weir_lexer *lexer, int kind, const char *quote) {
  const char *after = weir_skip_string(quote, lexer->end);
  return after ? scan_as(lexer, kind, after)
               : scan_invalid(lexer, quote, "expected '\"' in string literal");
}

static const char *scan_symbol(weir_lexer *lexer, const char *at) {
  if (at + 1 < lexer->end && at[1] == '"') return scan_string(lexer, '@', at + 1);
  if (at + 1 < lexer->end && weir_is_letter(at[1]))
    return scan_as(lexer, '@', skip_word(at + 1, lexer->end));
  return scan_invalid(lexer, at, "expected a letter, '_' or a quoted name after '@'");
}

static const char *scan_prefixed(weir_lexer *lexer, const char *at) {
  const char *after = weir_skip_suffix(at + 1, lexer->end);
  return after > at + 1 ? scan_as(lexer, *at, after)
                        : scan_invalid(lexer, at, "expected a name after this character");
}

static const char *scan(weir_lexer *lexer, const char *at) {
  if (at == lexer->end) return scan_as(lexer, WEIR_TOKEN_END, at);
  if (weir_is_letter(*at)) return scan_as(lexer, WEIR_TOKEN_WORD, skip_word(at, lexer->end));
  if (weir_is_digit(*at)) return scan_number(lexer, at);
  weir_string rest = weir_span(at, lexer->end);
  switch (*at) {
  case '"': return scan_string(lexer, '"', at);
  case '@': return scan_symbol(lexer, at);
  case '#':
    if (weir_starts_with(rest, "#-}")) return scan_as(lexer, WEIR_TOKEN_METADATA_END, at + 3);
    return scan_prefixed(lexer, at);
  case '%':
  case '^':
  case '!': return scan_prefixed(lexer, at);
  case '-':
    if (weir_starts_with(rest, "->")) return scan_as(lexer, WEIR_TOKEN_ARROW, at + 2);
    break;
  case '{':
    if (weir_starts_with(rest, "{-#")) return scan_as(lexer, WEIR_TOKEN_METADATA_BEGIN, at + 3);
    break;
  case '.':
    if (weir_starts_with(rest, "...")) return scan_as(lexer, WEIR_TOKEN_ELLIPSIS, at + 3);
    break;
  default: break;
  }
  if (*at && strchr(":,=()<>[]{}?*+-|/", *at)) return scan_as(lexer, *at, at + 1);
  if (weir_starts_with(rest, "\xC2\xA0"))
    return scan_invalid(lexer, at, "unexpected no-break space; replace it with a plain space");
  if ((unsigned char)*at >= 0x80)
    return scan_invalid(lexer, at, "unexpected character; outside quotes and comments, use ASCII");
  return scan_invalid(lexer, at, "unexpected character");
}

static void read_token(weir_lexer *lexer, const char *position) {
  lexer->previous_end = position;
  const char *start = skip_blanks(lexer, position);
  lexer->text = weir_span(start, scan(lexer, start));
}

weir_lexer weir_lexer_start(weir_string text, uint32_t first_line) {
  if (text.count == 0) text = weir_str("");
  if (weir_starts_with(text, "\xEF\xBB\xBF")) text = weir_drop(text, 3);
  weir_lexer lexer = {.line_start = text.at, .end = text.at + text.count, .line = first_line};
  read_token(&lexer, text.at);
  return lexer;
}

void weir_lexer_advance(weir_lexer *lexer) {
  read_token(lexer, lexer->text.at + lexer->text.count);
}

void weir_lexer_seek(weir_lexer *lexer, const char *position) {
  const char *at = lexer->text.at;
  while ((at = memchr(at, '\n', (size_t)(position - at)))) {
    lexer->line++;
    lexer->line_start = ++at;
  }
  read_token(lexer, position);
}
