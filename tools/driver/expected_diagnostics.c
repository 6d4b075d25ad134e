// --verify-diagnostics: checks diagnostics against comments in the input.
//
//   expected-(error|warning|remark|note)[-re] [@+N | @-N | @above | @below | @unknown] {{text}}
//
// With -re, each {{...}} inside the text is a POSIX regular expression. A note that nothing expects
// is no failure, because Weir explains more than a test written for MLIR foresees.
#include "session.h"

#include <regex.h>

static const char *const severity_names[] = {[WEIR_ERROR] = "error",
                                             [WEIR_WARNING] = "warning",
                                             [WEIR_REMARK] = "remark",
                                             [WEIR_NOTE] = "note"};

typedef struct expectation {
  weir_severity severity;
  const char *text;
  const char *pattern; ///< NULL unless the text has regular expressions.
  int64_t line;        ///< 0 for a diagnostic with no line in this file.
  weir_location location;
  bool met;
  struct expectation *next_on_line;
} expectation;

struct weir_expectations {
  weir_context *context;
  weir_arena *arena;
  weir_string file;
  weir_diagnostic_handler outer;
  WEIR_VECTOR(expectation *) all;
  WEIR_VECTOR(expectation *) awaiting_line; ///< Those marked @below.
  weir_map by_line;
  uint32_t last_plain_line; ///< The last that had no expectation, for @above.
  bool only_expected, failed;
};

static bool consume(const char **cursor, const char *word) {
  if (strncmp(*cursor, word, strlen(word)) != 0) return false;
  *cursor += strlen(word);
  return true;
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

static const char *to_pattern(weir_arena *arena, const char *text) {
  weir_text_buffer pattern = {.arena = arena};
  weir_append(&pattern, weir_str(""));
  while (*text) {
    const char *end = strncmp(text, "{{", 2) == 0 ? strstr(text + 2, "}}") : NULL;
    while (end && end[2] == '}') end++;
    if (end) weir_append_format(&pattern, "(%.*s)", (int)(end - text - 2), text + 2);
    else weir_append_format(&pattern, "%s%c", strchr("\\^$.|?*+()[{", *text) ? "\\" : "", *text);
    text = end ? end + 2 : text + 1;
  }
  return pattern.at;
}

static bool matches(const expectation *expected, const char *message) {
  if (!expected->pattern) return strstr(message, expected->text) != NULL;
  regex_t regex;
  if (regcomp(&regex, expected->pattern, REG_EXTENDED | REG_NOSUB) != 0) return false;
  bool found = regexec(&regex, message, 0, NULL, 0) == 0;
  regfree(&regex);
  return found;
}

/// Reads the "@..." at `cursor`, if there is one, and returns what follows.
static const char *read_place(weir_expectations *set, const char *cursor, expectation *expected) {
  if (consume(&cursor, "@above")) expected->line = set->last_plain_line;
  else if (consume(&cursor, "@below")) weir_push(set->arena, &set->awaiting_line, expected);
  else if (consume(&cursor, "@unknown")) expected->line = 0;
  else if (consume(&cursor, "@")) {
    weir_string offset = {cursor, strspn(cursor, "+-0123456789")};
    int64_t lines;
    if (!weir_read_integer(offset, 32, WEIR_SIGNED, &lines)) return cursor;
    expected->line += lines;
    return cursor + offset.count;
  }
  return cursor;
}

/// Reads what follows "expected-". False if that is not an expectation at all.
static bool read_expectation(weir_expectations *set, const char *cursor, uint32_t line,
                             uint32_t column) {
  weir_severity severity = WEIR_ERROR;
  while (!consume(&cursor, severity_names[severity]))
    if (severity++ == WEIR_NOTE) return false;
  if (!strstr(cursor, "{{")) return false;
  expectation *expected = WEIR_NEW(set->arena, expectation, 1);
  *expected = (expectation){.severity = severity, .line = line};
  expected->location = weir_file_location(set->context, set->file, line, column);
  bool is_regex = consume(&cursor, "-re");
  cursor = skip_blanks(read_place(set, skip_blanks(cursor), expected));
  size_t length = consume(&cursor, "{{") ? strlen(cursor) : 0;
  while (length >= 2 && strncmp(cursor + length - 2, "}}", 2) != 0) length--;
  if (length < 2) {
    set->failed = true;
    weir_error(set->context, expected->location, "an expectation ends in [@PLACE] {{TEXT}}");
    return true;
  }
  expected->text = weir_arena_format(set->arena, "%.*s", (int)length - 2, cursor);
  if (is_regex) expected->pattern = to_pattern(set->arena, expected->text);
  weir_push(set->arena, &set->all, expected);
  return true;
}

static void read_line(weir_expectations *set, weir_string line, uint32_t number) {
  static const char start[] = "expected-";
  const char *found = memmem(line.at, line.count, start, strlen(start));
  if (found) {
    int column = (int)(found - line.at);
    const char *text = weir_arena_format(set->arena, "%.*s", (int)line.count - column, found);
    if (read_expectation(set, text + strlen(start), number, (uint32_t)column + 1)) return;
  }
  set->last_plain_line = number;
  while (set->awaiting_line.count) weir_pop(&set->awaiting_line)->line = number;
}

/// Marks one expectation that the diagnostic meets, an unmet one if it can.
static bool meet(const weir_expectations *set, const weir_diagnostic *diagnostic) {
  weir_position position = weir_location_position(set->context, diagnostic->location);
  uint32_t line = weir_string_equal(position.file, set->file) ? position.line : 0;
  bool found = false;
  for (expectation *each = weir_map_get(&set->by_line, line); each; each = each->next_on_line) {
    if (each->severity != diagnostic->severity || !matches(each, diagnostic->message)) continue;
    found = true;
    if (!each->met) return each->met = true;
  }
  return found;
}

static void handle(void *data, const weir_diagnostic *diagnostic) {
  weir_expectations *set = data;
  if (meet(set, diagnostic) || diagnostic->severity == WEIR_NOTE || set->only_expected) return;
  set->failed = true;
  // On the stack, because this may be the report that memory has run out.
  char message[2048];
  snprintf(message, sizeof message, "unexpected %s: %s", severity_names[diagnostic->severity],
           diagnostic->message);
  weir_diagnostic complaint = *diagnostic;
  complaint.severity = WEIR_ERROR;
  complaint.message = message;
  set->outer.handle(set->outer.data, &complaint);
}

weir_expectations *weir_expect_diagnostics(weir_context *ctx, weir_chunk chunk,
                                           bool only_expected) {
  weir_arena *arena = weir_context_arena(ctx);
  weir_expectations *set = WEIR_NEW(arena, weir_expectations, 1);
  *set = (weir_expectations){
      .context = ctx, .arena = arena, .file = chunk.file, .only_expected = only_expected};
  while (chunk.text.count) read_line(set, weir_take_line(&chunk.text), ++chunk.lines_before);
  for (size_t i = set->all.count; i-- > 0;) {
    expectation *expected = set->all.at[i];
    void **first = weir_map_slot(arena, &set->by_line, (uint32_t)expected->line);
    expected->next_on_line = *first;
    *first = expected;
  }
  set->outer = weir_context_set_handler(ctx, (weir_diagnostic_handler){handle, set});
  return set;
}

weir_status weir_check_expectations(weir_expectations *set) {
  weir_context_set_handler(set->context, set->outer);
  for (size_t i = 0; i < set->all.count; i++) {
    const expectation *expected = set->all.at[i];
    if (expected->met) continue;
    set->failed = true;
    weir_error(set->context, expected->location, "expected %s \"%s\" was not produced",
               severity_names[expected->severity], expected->text);
  }
  return set->failed ? WEIR_FAILED : WEIR_OK;
}
