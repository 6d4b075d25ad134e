// What Weir's command-line tools share: flags, input files and output files.
#ifndef WEIR_INTERNAL_TOOL_H
#define WEIR_INTERNAL_TOOL_H

#include <stdio.h>
#include <weir/internal/ir.h>
#include <weir/internal/output_file.h>
#include <weir/internal/pass.h>
#include <weir/internal/scalar_text.h>

// ---- The process

typedef struct weir_tool {
  const char *name;
  weir_context *context;
  weir_arena *arena;
} weir_tool;

/// Gives `tool` a context and an arena, calls `body` under protection, and returns the exit status.
WEIR_API int weir_tool_main(weir_tool *tool, weir_status (*body)(void *data), void *data);
/// Prints to stderr, with the tool's name ahead of a message that has no place.
WEIR_API weir_diagnostic_handler weir_tool_handler(weir_tool *tool);
/// Returns WEIR_FAILED.
WEIR_API WEIR_PRINTF(2) weir_status weir_tool_error(const weir_tool *tool, const char *format, ...);
WEIR_API void weir_tool_print_version(const weir_tool *tool);
/// Destroys the context only where a leak checker would miss it.
WEIR_API void weir_tool_abandon_context(weir_context *ctx);
WEIR_API weir_sink weir_stream_sink(FILE *stream);
/// On a clock that never goes back.
WEIR_API double weir_milliseconds(void);

/// All of spv-reduce.
WEIR_API int weir_reduce_main(int argc, char **argv);

// ---- Flags, written with one dash or two

typedef WEIR_VECTOR(weir_setting) weir_setting_vector;

typedef enum weir_flag_kind {
  WEIR_FLAG_SWITCH,        ///< Sets a bool: --name, --name=false.
  WEIR_FLAG_TEXT,          ///< Sets a string: --name=value, --name value.
  WEIR_FLAG_OPTIONAL_TEXT, ///< Sets a string: --name=value, or --name for "".
  WEIR_FLAG_LIST,          ///< Like text, but adds to a weir_setting_vector.
} weir_flag_kind;

typedef struct weir_flag {
  const char *name;
  weir_flag_kind kind;
  size_t offset; ///< Of what it sets, within the command's `values`.
  const char *value_name;
  const char *summary; ///< NULL keeps the flag out of the help.
} weir_flag;

typedef struct weir_command {
  const weir_flag *flags;
  size_t flag_count;
  void *values;
  const char **input; ///< Receives the one argument that is not a flag.
  /// Each is a flag too, which adds its name and its options to `chosen_passes`.
  weir_pass_defs passes;
  weir_setting_vector *chosen_passes;
  /// Offers further flags that a mistyped one may have been. May be NULL.
  void (*suggest)(weir_arena *arena, weir_suggestion *suggestion);
} weir_command;

WEIR_API weir_status weir_parse_command_line(const weir_tool *tool, const weir_command *command,
                                             int argc, char **argv);
WEIR_API void weir_print_flags(const weir_command *command);
/// One row of a help text.
WEIR_API void weir_print_help_row(int indent, const char *term, const char *summary);

// ---- Files. The path "-" is standard input or output.

/// In capitals too.
WEIR_API bool weir_has_extension(const char *path, const char *extension);
/// What diagnostics call the file.
WEIR_API weir_string weir_input_name(const char *path);
/// The bytes live in the tool's arena, aligned to 8 and followed by a NUL.
WEIR_API weir_status weir_read_file(const weir_tool *tool, const char *path, weir_string *bytes);
/// For an input that has to hold a module. Returns WEIR_FAILED.
WEIR_API weir_status weir_refuse_empty_input(const weir_tool *tool, const char *path);
/// Where there is a gpu.module, leaves the SPIR-V that is beside it, or else its lowering.
WEIR_API weir_status weir_keep_only_spirv(weir_op *root);

#endif
