// --split-input-file: cuts a text at its marker lines.
#include "session.h"

weir_string weir_take_line(weir_string *text) {
  const char *newline = memchr(text->at, '\n', text->count);
  weir_string line = {text->at, newline ? (size_t)(newline + 1 - text->at) : text->count};
  *text = (weir_string){line.at + line.count, text->count - line.count};
  return line;
}

/// Whether `line` is `marker`, apart from blanks around it.
static bool is_marker(weir_string line, const char *marker) {
  while (line.count && (line.at[0] == ' ' || line.at[0] == '\t')) line.at++, line.count--;
  while (line.count && strchr(" \t\r\n", line.at[line.count - 1])) line.count--;
  return weir_string_equal(line, weir_str(marker));
}

bool weir_split_chunk(weir_chunk *chunk, const char *marker, weir_chunk *rest) {
  *rest = *chunk;
  while (marker && rest->text.count) {
    weir_string line = weir_take_line(&rest->text);
    rest->lines_before++;
    if (!is_marker(line, marker)) continue;
    chunk->text.count = (size_t)(line.at - chunk->text.at);
    return true;
  }
  return false;
}
