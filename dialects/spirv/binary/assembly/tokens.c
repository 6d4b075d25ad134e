// Splits SPIR-V assembly into tokens, and tells it apart from other text.
#include "tokens.h"

static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static void advance(lexer *l) {
  if (*l->at++ != '\n') return;
  l->line++;
  l->line_start = l->at;
}

static void skip_blanks_and_comments(lexer *l) {
  for (bool in_comment = false; l->at < l->end; advance(l)) {
    in_comment = *l->at == ';' || (in_comment && *l->at != '\n');
    if (!in_comment && !is_blank(*l->at)) return;
  }
}

/// False if it does not end.
static bool skip_string(lexer *l) {
  for (l->at++; l->at < l->end && *l->at != '"'; advance(l))
    if (*l->at == '\\' && l->at + 1 < l->end) l->at++;
  if (l->at == l->end) return false;
  l->at++;
  return true;
}

static token scan(lexer *l) {
  skip_blanks_and_comments(l);
  token found = {.text.at = l->at, .place = {l->line, (uint32_t)(l->at - l->line_start) + 1}};
  if (l->at == l->end) return found;
  if (*l->at == '"') found.is_open_string = !skip_string(l);
  else if (*l->at == '=') l->at++;
  else
    while (l->at < l->end && !is_blank(*l->at) && *l->at != ';' && *l->at != '=' && *l->at != '"')
      l->at++;
  found.text.count = (size_t)(l->at - found.text.at);
  return found;
}

lexer weir_start_lexer(weir_string text, uint32_t lines_before) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  if (!text.count) text.at = "";
  lexer l = {.at = text.at, .end = text.at + text.count, .line = lines_before + 1};
  if (text.count >= 3 && memcmp(text.at, byte_order_mark, 3) == 0) l.at += 3;
  l.line_start = l.at;
  l.next = scan(&l);
  l.after_next = scan(&l);
  return l;
}

token weir_take_token(lexer *l) {
  token taken = l->next;
  l->next = l->after_next;
  l->after_next = scan(l);
  return taken;
}

bool weir_starts_instruction(const lexer *l) {
  return is_opcode(l->next) || token_begins(l->after_next, '=');
}

bool weir_spirv_is_assembly(weir_string text) {
  static const char llvm_header[] = "; ModuleID";
  lexer l = weir_start_lexer(text, 0);
  // IR text has no such comments.
  const char *comment =
      text.count ? memchr(text.at, ';', (size_t)(l.next.text.at - text.at)) : NULL;
  if (comment)
    return (size_t)(l.end - comment) < strlen(llvm_header) ||
           memcmp(comment, llvm_header, strlen(llvm_header)) != 0;
  if (token_begins(l.next, '%') && token_begins(l.after_next, '=')) {
    weir_take_token(&l);
    weir_take_token(&l);
  }
  // In IR text, the name of an op has a dot.
  return is_opcode(l.next) && !memchr(l.next.text.at, '.', l.next.text.count);
}
