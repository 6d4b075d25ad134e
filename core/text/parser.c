// The parser's errors, and the tokens that every other part reads through.
#include "parser.h"

weir_context *weir_parser_context(const weir_parser *p) { return p->ctx; }
weir_arena *weir_parser_arena(weir_parser *p) { return p->op->scratch; }
weir_status weir_parser_status(const weir_parser *p) { return p->status; }

weir_location weir_token_location(weir_parser *p, const weir_lexer *token) {
  uint32_t column = (uint32_t)(token->text.at - token->line_start) + 1;
  return weir_file_location(p->ctx, p->file, token->line, column);
}

weir_location weir_parser_location(weir_parser *p) { return weir_token_location(p, &p->token); }

// ---- Errors

void weir_parser_stop(weir_parser *p) {
  p->status = WEIR_FAILED;
  p->token.kind = WEIR_TOKEN_INVALID;
}

static void report(weir_parser *p, weir_location location, const char *format, va_list arguments) {
  if (!weir_failed(p)) weir_vreport(p->ctx, WEIR_ERROR, location, format, arguments);
  weir_parser_stop(p);
}

void weir_error_at(weir_parser *p, weir_location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(p, location, format, arguments);
  va_end(arguments);
}

weir_status weir_parser_error(weir_parser *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(p, weir_parser_location(p), format, arguments);
  va_end(arguments);
  return WEIR_FAILED;
}

void weir_expected(weir_parser *p, const char *what) {
  if (weir_at(p, WEIR_TOKEN_INVALID)) weir_parser_error(p, "%s", p->token.problem);
  else if (weir_at(p, WEIR_TOKEN_END)) weir_parser_error(p, "expected %s, but the text ends", what);
  else weir_parser_error(p, "expected %s, but found '%.*s'", what, WEIR_QUOTE(p->token.text));
}

const char *weir_suggestion_text(weir_parser *p, const weir_suggestion *suggestion) {
  return suggestion->best ? weir_arena_format(p->arena, "; did you mean '%s'?", suggestion->best)
                          : "";
}

bool weir_check_item_depth(weir_parser *p, unsigned depth) {
  if (depth <= WEIR_MAX_NESTING) return true;
  weir_parser_error(p, "types, attributes and locations nest deeper than the limit of %d",
                    WEIR_MAX_NESTING);
  return false;
}

bool weir_enter_item(weir_parser *p) {
  if (weir_failed(p) || !weir_check_item_depth(p, p->item_depth + 1)) return false;
  p->item_depth++;
  return true;
}

// ---- Punctuation and keywords

weir_lexer weir_look_ahead(const weir_parser *p) {
  weir_lexer next = p->token;
  if (!weir_failed(p)) weir_lexer_advance(&next);
  return next;
}

bool weir_at_next_op(const weir_parser *p) {
  if (p->token.previous_end >= p->token.line_start) return false;
  weir_lexer next = weir_look_ahead(p);
  if (weir_at(p, '"')) return next.kind == '(';
  if (!weir_at(p, '%')) return false;
  if (next.kind != ':') return next.kind == '=';
  weir_lexer_advance(&next);
  return next.kind == WEIR_TOKEN_INTEGER;
}

bool weir_peek(weir_parser *p, const char *token) {
  if (p->token.kind < WEIR_TOKEN_END) return p->token.kind == token[0] && !token[1];
  return !weir_at(p, WEIR_TOKEN_INVALID) && weir_spells(p->token.text, token);
}

bool weir_peek_second(weir_parser *p, const char *token) {
  return !weir_failed(p) && weir_spells(weir_look_ahead(p).text, token);
}

bool weir_accept(weir_parser *p, const char *token) {
  if (!weir_peek(p, token)) return false;
  weir_advance(p);
  return true;
}

void weir_expect(weir_parser *p, const char *token) {
  if (!weir_accept(p, token) && !weir_failed(p))
    weir_expected(p, weir_arena_format(p->arena, "'%s'", token));
}

bool weir_list_begin(weir_parser *p, const char *open, const char *close) {
  weir_expect(p, open);
  return !weir_accept(p, close) && !weir_failed(p);
}

bool weir_list_next(weir_parser *p, const char *close) {
  if (weir_accept_kind(p, ',')) return true;
  if (!weir_accept(p, close)) weir_expected(p, weir_arena_format(p->arena, "',' or '%s'", close));
  return false;
}

bool weir_accept_keyword(weir_parser *p, weir_string *keyword) {
  if (!weir_at(p, WEIR_TOKEN_WORD)) return false;
  *keyword = p->token.text;
  weir_advance(p);
  return true;
}

void weir_expect_x(weir_parser *p) {
  if (weir_at(p, WEIR_TOKEN_WORD) && p->token.text.at[0] == 'x')
    weir_lexer_seek(&p->token, p->token.text.at + 1);
  else weir_expected(p, "'x'");
}

// ---- Integers

bool weir_accept_int(weir_parser *p, int64_t *value) {
  bool is_negative = weir_at(p, '-') && weir_look_ahead(p).kind == WEIR_TOKEN_INTEGER;
  if (is_negative) weir_advance(p);
  if (!weir_at(p, WEIR_TOKEN_INTEGER)) return false;
  uint64_t magnitude;
  if (!weir_read_count(p->token.text, is_negative ? UINT64_C(1) << 63 : UINT64_MAX, &magnitude)) {
    weir_parser_error(p, "integer value too large");
    return false;
  }
  *value = (int64_t)(is_negative ? 0 - magnitude : magnitude);
  weir_advance(p);
  return true;
}

int64_t weir_expect_int(weir_parser *p) {
  int64_t value = 0;
  if (!weir_accept_int(p, &value)) weir_expected(p, "an integer");
  return value;
}

// ---- Strings

/// The character that the escape at text.at[*index] stands for, or -1. Moves to its last byte.
static int read_escape(weir_string text, size_t *index) {
  char c = text.at[++*index];
  if (c == '"' || c == '\\') return c;
  if (c == 'n') return '\n';
  if (c == 't') return '\t';
  int high = weir_hex_value(c), low = weir_hex_value(text.at[++*index]);
  return high < 0 || low < 0 ? -1 : high * 16 + low;
}

static weir_string unquote(weir_parser *p, weir_string quoted) {
  weir_string text = {quoted.at + 1, quoted.count - 2};
  if (!memchr(text.at, '\\', text.count)) return text;
  char *bytes = WEIR_NEW(p->op->scratch, char, text.count);
  size_t count = 0;
  for (size_t i = 0; i < text.count && !weir_failed(p); i++) {
    int byte = text.at[i] == '\\' ? read_escape(text, &i) : (unsigned char)text.at[i];
    if (byte < 0) weir_parser_error(p, "unknown escape in string literal");
    bytes[count++] = (char)byte;
  }
  return (weir_string){bytes, count};
}

weir_string weir_expect_string(weir_parser *p) {
  weir_string text = weir_str("");
  if (weir_at(p, '"')) text = unquote(p, p->token.text);
  else weir_expected(p, "a string");
  weir_advance(p);
  return text;
}

weir_string weir_expect_keyword_or_string(weir_parser *p, const char *what) {
  if (weir_at(p, '"')) return weir_expect_string(p);
  weir_string word = weir_str("");
  if (!weir_accept_keyword(p, &word)) weir_expected(p, what);
  return word;
}

const weir_attr *weir_expect_symbol_name(weir_parser *p) {
  weir_string name = weir_str("");
  if (!weir_at(p, '@')) weir_expected(p, "a symbol name");
  else if (p->token.text.at[1] == '"') name = unquote(p, weir_drop(p->token.text, 1));
  else name = weir_drop(p->token.text, 1);
  weir_advance(p);
  return weir_string_attr(p->ctx, name);
}
