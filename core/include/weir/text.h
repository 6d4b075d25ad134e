// IR as text: MLIR's syntax, custom and generic.
#ifndef WEIR_TEXT_H
#define WEIR_TEXT_H

#include <weir/ir.h>

WEIR_BEGIN_DECLS

/// Parses and verifies `text`, which diagnostics call `name`. Neither string is kept.
///
/// The caller owns the module. On invalid text or exhausted memory, sends at least one error to the
/// context's handler and returns NULL. There is then nothing to free, and `ctx` is still usable.
WEIR_API WEIR_MUST_USE weir_module *weir_parse(weir_context *ctx, weir_string name,
                                               weir_string text);

typedef struct weir_parse_options {
  uint32_t lines_before; ///< When `text` is part of a file, the number of lines ahead of it.
  WEIR_RESERVED(4);
} weir_parse_options;

WEIR_API WEIR_MUST_USE weir_module *weir_parse_with(weir_context *ctx, weir_string name,
                                                    weir_string text,
                                                    const weir_parse_options *options);

typedef struct weir_print_options {
  bool generic;   ///< The form that any tool reads, and that is safe for IR that does not verify.
  bool locations; ///< loc(...) after each op.
  bool skip_regions;
  WEIR_RESERVED(4);
} weir_print_options;

/// Writes `op` and a newline. `options` may be NULL. Fails if the sink does.
WEIR_API weir_status weir_print(const weir_op *op, weir_sink sink,
                                const weir_print_options *options);

WEIR_END_DECLS
#endif
