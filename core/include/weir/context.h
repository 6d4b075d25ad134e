// The context, which owns dialects, types and attributes; source locations; and diagnostics.
//
// One thread at a time may use a context and all that belongs to it. Separate contexts share
// nothing mutable.
#ifndef WEIR_CONTEXT_H
#define WEIR_CONTEXT_H

#include <weir/support.h>

WEIR_BEGIN_DECLS

typedef struct weir_context_options {
  /// Lets text hold ops, types and attributes of dialects that were never added.
  bool allow_unregistered_dialects;
  /// Replaces realloc(), and free() when `size` is 0. It must outlive the context.
  void *(*reallocate)(void *allocator, void *memory, size_t size);
  void *allocator;
  WEIR_RESERVED(4);
} weir_context_options;

/// A context that knows the builtin dialect, or NULL if memory ran out. `options` may be NULL.
WEIR_API WEIR_MUST_USE weir_context *weir_context_create(const weir_context_options *options);
/// Frees the context with every module, arena, type and attribute in it. Accepts NULL.
WEIR_API void weir_context_destroy(weir_context *ctx);
/// Makes `dialect` and those it requires known by name. The definition must outlive the context.
/// Adding it again does nothing; adding another of the same name is an error.
WEIR_API weir_status weir_context_add_dialect(weir_context *ctx, const weir_dialect_def *dialect);
WEIR_API const weir_dialect_def *weir_context_find_dialect(weir_context *ctx, weir_string name);

/// Calls `body` in the default floating-point environment, and turns exhausted memory into an
/// error. The caller's rounding mode, traps and exception flags are as they were afterwards.
///
/// No allocation returns NULL. A failed one unwinds to here with longjmp(), destroys
/// the arenas and modules created meanwhile, reports the error and returns WEIR_FAILED. Older
/// modules that `body` was changing may then only be destroyed. Parsing, verifying, printing and
/// running passes protect themselves, so hooks and patterns never check; they keep temporaries in
/// an arena. Code that builds IR on its own calls this too if it is to survive: with nowhere to
/// unwind to, a failed allocation is reported and aborts.
WEIR_API weir_status weir_protect(weir_context *ctx, weir_status (*body)(void *data), void *data);

// ---- Locations

/// A place in some input, passed by value and meaningful only to its context. {0} is unknown.
typedef struct weir_location {
  uint64_t bits;
} weir_location;

typedef struct weir_position {
  weir_string file; ///< Empty if the place is unknown.
  uint32_t line;    ///< From 1; 0 in a binary file.
  uint32_t column;
  bool is_binary;
  uint64_t byte_offset; ///< In a binary file.
  WEIR_RESERVED(2);
} weir_position;

WEIR_API weir_location weir_file_location(weir_context *ctx, weir_string file, uint32_t line,
                                          uint32_t column);
WEIR_API weir_location weir_binary_location(weir_context *ctx, weir_string file,
                                            uint64_t byte_offset);
/// The place of an op from `callee` that was inlined at `caller`.
WEIR_API weir_location weir_call_site_location(weir_context *ctx, weir_location callee,
                                               weir_location caller);
/// The most specific file position within `location`.
WEIR_API weir_position weir_location_position(weir_context *ctx, weir_location location);

// ---- Diagnostics

typedef enum weir_severity { WEIR_ERROR, WEIR_WARNING, WEIR_REMARK, WEIR_NOTE } weir_severity;

/// A note belongs to the diagnostic before it.
typedef struct weir_diagnostic {
  weir_context *context;
  weir_severity severity;
  weir_location location;
  const char *message; ///< Valid during the handler's call.
  WEIR_RESERVED(2);
} weir_diagnostic;

typedef struct weir_diagnostic_handler {
  void (*handle)(void *data, const weir_diagnostic *diagnostic); ///< NULL prints to stderr.
  void *data;
} weir_diagnostic_handler;

/// Returns the handler that was set before.
WEIR_API weir_diagnostic_handler weir_context_set_handler(weir_context *ctx,
                                                          weir_diagnostic_handler handler);
/// Lets diagnostics quote lines of `file`. `text` is borrowed until the context is destroyed.
/// Fails only if memory ran out.
WEIR_API weir_status weir_context_add_source(weir_context *ctx, weir_string file, weir_string text);
/// Writes "file:line:column: error: message", then the source line and a caret where known.
WEIR_API void weir_diagnostic_print(const weir_diagnostic *diagnostic, weir_sink sink);

WEIR_API WEIR_PRINTF(4) void weir_report(weir_context *ctx, weir_severity severity,
                                         weir_location location, const char *format, ...);
/// Returns WEIR_FAILED.
WEIR_API WEIR_PRINTF(3) weir_status
    weir_error(weir_context *ctx, weir_location location, const char *format, ...);
/// Reports "'dialect.name' op MESSAGE" at the op, and returns WEIR_FAILED.
WEIR_API WEIR_PRINTF(2) weir_status weir_op_error(const weir_op *op, const char *format, ...);
/// These two report the message alone, at the op.
WEIR_API WEIR_PRINTF(2) void weir_op_warning(const weir_op *op, const char *format, ...);
WEIR_API WEIR_PRINTF(2) void weir_op_note(const weir_op *op, const char *format, ...);

WEIR_END_DECLS
#endif
