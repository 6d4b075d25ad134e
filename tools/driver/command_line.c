// Reads a command line by a table of flags, and prints that table as help.
#include <weir/internal/tool.h>

typedef struct argument_reader {
  const weir_tool *tool;
  const weir_command *command;
  char **next, **end;
} argument_reader;

static const char *dashes(const char *name) { return name[1] ? "--" : "-"; }

static weir_status report_unknown_flag(const argument_reader *reader, const char *argument,
                                       weir_string name) {
  const weir_command *command = reader->command;
  weir_suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < command->flag_count; i++)
    if (command->flags[i].name[1]) weir_suggestion_offer(&suggestion, command->flags[i].name);
  for (size_t i = 0; i < command->passes.count; i++)
    weir_suggestion_offer(&suggestion, command->passes.at[i]->name);
  if (command->suggest) command->suggest(reader->tool->arena, &suggestion);
  int length = (int)(name.at + name.count - argument);
  if (!suggestion.best)
    return weir_tool_error(reader->tool, "unknown flag '%.*s'; see --help", length, argument);
  return weir_tool_error(reader->tool, "unknown flag '%.*s'; did you mean '--%s'?", length,
                         argument, suggestion.best);
}

static weir_status set_switch(const weir_tool *tool, const char *name, const char *value,
                              bool *destination) {
  *destination = true;
  if (!value || weir_read_bool(value, destination)) return WEIR_OK;
  return weir_tool_error(tool, "%s%s takes true or false, not '%s'", dashes(name), name, value);
}

static weir_status set_flag(argument_reader *reader, const weir_flag *flag, const char *value) {
  void *destination = (char *)reader->command->values + flag->offset;
  if (flag->kind == WEIR_FLAG_SWITCH)
    return set_switch(reader->tool, flag->name, value, destination);
  if (!value && flag->kind == WEIR_FLAG_OPTIONAL_TEXT) value = "";
  if (!value && reader->next < reader->end) value = *reader->next++;
  if (!value)
    return weir_tool_error(reader->tool, "%s%s needs a value: %s", dashes(flag->name), flag->name,
                           flag->value_name);
  if (flag->kind == WEIR_FLAG_LIST)
    weir_push(reader->tool->arena, (weir_setting_vector *)destination,
              (weir_setting){flag->name, value});
  else *(const char **)destination = value;
  return WEIR_OK;
}

static weir_status read_flag(argument_reader *reader, const char *argument) {
  const weir_command *command = reader->command;
  const char *start = argument + (argument[1] == '-' ? 2 : 1);
  weir_string name = {start, strcspn(start, "=")};
  const char *value = start[name.count] ? start + name.count + 1 : NULL;
  for (size_t i = 0; i < command->flag_count; i++)
    if (weir_string_equal(name, weir_str(command->flags[i].name)))
      return set_flag(reader, &command->flags[i], value);
  const weir_pass_def *pass = weir_find_pass(command->passes, name);
  if (!pass) return report_unknown_flag(reader, argument, name);
  weir_push(reader->tool->arena, command->chosen_passes, (weir_setting){pass->name, value});
  return WEIR_OK;
}

static weir_status read_input(const argument_reader *reader, const char *argument) {
  const char **input = reader->command->input;
  if (*input)
    return weir_tool_error(reader->tool, "there can be only one input, but '%s' follows '%s'",
                           argument, *input);
  *input = argument;
  return WEIR_OK;
}

weir_status weir_parse_command_line(const weir_tool *tool, const weir_command *command, int argc,
                                    char **argv) {
  argument_reader reader = {tool, command, argv + 1, argv + argc};
  bool flags_ended = false;
  while (reader.next < reader.end) {
    const char *argument = *reader.next++;
    bool is_flag = !flags_ended && argument[0] == '-' && argument[1];
    if (is_flag && strcmp(argument, "--") == 0) flags_ended = true;
    else if (is_flag ? read_flag(&reader, argument) : read_input(&reader, argument))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

void weir_print_help_row(int indent, const char *term, const char *summary) {
  enum { SUMMARY_COLUMN = 36 };
  int width = printf("%*s%s", indent, "", term);
  if (width + 2 > SUMMARY_COLUMN) width = 1 - printf("\n");
  printf("%*s%s\n", SUMMARY_COLUMN - width, "", summary ? summary : "");
}

void weir_print_flags(const weir_command *command) {
  for (size_t i = 0; i < command->flag_count; i++) {
    const weir_flag *flag = &command->flags[i];
    if (!flag->summary) continue;
    bool optional = flag->kind == WEIR_FLAG_OPTIONAL_TEXT;
    const char *separator = optional ? "[=" : flag->value_name ? " " : "";
    char term[80];
    snprintf(term, sizeof term, "%s%s%s%s%s", dashes(flag->name), flag->name, separator,
             flag->value_name ? flag->value_name : "", optional ? "]" : "");
    weir_print_help_row(2, term, flag->summary);
  }
}
