// Pass options: reading "name=value other", checking it, and handing the values to a running pass.
#include "pipeline.h"

#include <weir/internal/scalar_text.h>

static const char spaces[] = " \t\r\n";
static const weir_location nowhere;

static bool is_one_of(char character, const char *set) {
  return character && strchr(set, character);
}

size_t weir_span_until(weir_string text, const char *stops) {
  size_t depth = 0;
  char quote = 0;
  for (size_t i = 0; i < text.count; i++) {
    char character = text.at[i];
    if (quote) quote = (char)(character == quote ? 0 : quote);
    else if (depth == 0 && is_one_of(character, stops)) return i;
    else if (is_one_of(character, "\"'")) quote = character;
    else if (character == '{') depth++;
    else if (character == '}' && depth) depth--;
  }
  return quote || depth ? SIZE_MAX : text.count;
}

static weir_string after(weir_string text, size_t count) {
  count = WEIR_MIN(count, text.count);
  return (weir_string){text.at + count, text.count - count};
}

static weir_string trimmed(weir_string text) {
  while (text.count && is_one_of(text.at[0], spaces)) text = after(text, 1);
  while (text.count && is_one_of(text.at[text.count - 1], spaces)) text.count--;
  return text;
}

/// `text` without one pair of quotes or braces that encloses all of it.
static weir_string unwrapped(weir_string text) {
  text = trimmed(text);
  if (text.count < 2) return text;
  weir_string inside = {text.at + 1, text.count - 2};
  char open = text.at[0], close = text.at[text.count - 1];
  if (open == '{')
    return close == '}' && weir_span_until(inside, "}") == inside.count ? inside : text;
  bool quoted = is_one_of(open, "\"'") && close == open && !memchr(inside.at, open, inside.count);
  return quoted ? inside : text;
}

static const char *copy_text(weir_arena *arena, weir_string text) {
  return weir_arena_format(arena, "%.*s", (int)text.count, text.at);
}

const weir_option *weir_find_option(const weir_pass_def *pass, const char *name) {
  for (size_t i = 0; i < pass->options.count; i++)
    if (strcmp(pass->options.at[i].name, name) == 0) return &pass->options.at[i];
  return NULL;
}

weir_status weir_parse_settings(weir_arena *arena, const weir_pass_def *pass, weir_string text,
                                weir_settings *settings) {
  WEIR_VECTOR(weir_setting) found = {0};
  for (text = trimmed(text); text.count; text = trimmed(text)) {
    weir_string word = {text.at, weir_span_until(text, spaces)};
    if (word.count == SIZE_MAX)
      return weir_error(weir_arena_context(arena), nowhere,
                        "a quote or brace is left open in the options of pass '%s'", pass->name);
    size_t equals = weir_span_until(word, "=");
    weir_setting setting = {.name = copy_text(arena, (weir_string){word.at, equals})};
    if (equals < word.count) setting.value = copy_text(arena, unwrapped(after(word, equals + 1)));
    weir_push(arena, &found, setting);
    text = after(text, word.count);
  }
  *settings = WEIR_AS(weir_settings, found);
  return WEIR_OK;
}

static void read_list(weir_arena *arena, weir_string text, weir_option_value *value) {
  while (text.count) {
    size_t length = weir_span_until(text, ",");
    weir_string element = {text.at, WEIR_MIN(length, text.count)};
    weir_push(arena, &value->list, copy_text(arena, unwrapped(element)));
    text = after(text, element.count + 1);
  }
}

/// Returns what `text` should have been, or NULL if it is that.
static const char *read_value(weir_arena *arena, weir_option_kind kind, const char *text,
                              weir_option_value *value) {
  if (kind == WEIR_OPTION_BOOL) {
    bool is_on = true;
    if (text && !weir_read_bool(text, &is_on)) return "true or false";
    value->number = is_on;
    return NULL;
  }
  if (!text) return "a value";
  if (kind == WEIR_OPTION_INT)
    return weir_read_integer(weir_str(text), 64, WEIR_SIGNED, &value->number) ? NULL : "an integer";
  if (kind == WEIR_OPTION_LIST) read_list(arena, weir_str(text), value);
  return NULL;
}

static weir_status set_option(weir_arena *arena, const weir_pass_def *pass,
                              const weir_option *option, const char *text,
                              weir_option_value *value) {
  value->text = text ? copy_text(arena, weir_str(text)) : "true";
  const char *needed = read_value(arena, option->kind, text, value);
  if (!needed) return WEIR_OK;
  const char *found = text ? weir_arena_format(arena, ", not '%s'", text) : "";
  return weir_error(weir_arena_context(arena), nowhere, "option '%s' of pass '%s' needs %s%s",
                    option->name, pass->name, needed, found);
}

static void report_unknown_option(weir_arena *arena, const weir_pass_def *pass, const char *name) {
  weir_suggestion suggestion = {.typed = weir_str(name)};
  weir_text_buffer advice = {.arena = arena};
  for (size_t i = 0; i < pass->options.count; i++) {
    weir_suggestion_offer(&suggestion, pass->options.at[i].name);
    weir_append_format(&advice, "%s%s", i ? ", " : "; it has ", pass->options.at[i].name);
  }
  const char *ending = advice.at ? advice.at : "; it has none";
  if (suggestion.best) ending = weir_arena_format(arena, "; did you mean '%s'?", suggestion.best);
  weir_error(weir_arena_context(arena), nowhere, "pass '%s' has no option '%s'%s", pass->name, name,
             ending);
}

weir_option_value *weir_resolve_options(weir_arena *arena, const weir_pass_def *pass,
                                        weir_settings settings) {
  weir_option_value *values = WEIR_NEW(arena, weir_option_value, pass->options.count + 1);
  for (size_t i = 0; i < settings.count; i++) {
    const weir_option *option = weir_find_option(pass, settings.at[i].name);
    if (!option) {
      report_unknown_option(arena, pass, settings.at[i].name);
      return NULL;
    }
    if (set_option(arena, pass, option, settings.at[i].value, &values[option - pass->options.at]))
      return NULL;
  }
  for (size_t i = 0; i < pass->options.count; i++) {
    const weir_option *option = &pass->options.at[i];
    if (values[i].text || !option->default_value) continue;
    if (set_option(arena, pass, option, option->default_value, &values[i])) return NULL;
  }
  return values;
}

static const weir_option_value *value_of(const weir_pass *pass, const char *name,
                                         weir_option_kind kind) {
  static const weir_option_value absent;
  const weir_option *option = weir_find_option(pass->def, name);
  if (option && option->kind == kind) return &pass->state_->values[option - pass->def->options.at];
  weir_error(pass->context, nowhere, "pass '%s' reads option '%s', which it %s", pass->def->name,
             name, option ? "declares with another kind" : "does not declare");
  return &absent;
}

bool weir_pass_bool(const weir_pass *pass, const char *option) {
  return value_of(pass, option, WEIR_OPTION_BOOL)->number != 0;
}

int64_t weir_pass_int(const weir_pass *pass, const char *option) {
  return value_of(pass, option, WEIR_OPTION_INT)->number;
}

const char *weir_pass_string(const weir_pass *pass, const char *option) {
  const char *text = value_of(pass, option, WEIR_OPTION_STRING)->text;
  return text ? text : "";
}

weir_names weir_pass_list(const weir_pass *pass, const char *option) {
  const weir_option_value *value = value_of(pass, option, WEIR_OPTION_LIST);
  return WEIR_AS(weir_names, value->list);
}
