// Reads a module from whichever form it is in.
#ifndef WEIR_INTERNAL_LOAD_H
#define WEIR_INTERNAL_LOAD_H

#include <weir/text.h>

/// Reads a SPIR-V binary or IR text, told apart by content, and verifies it. If `bytes` is a kind
/// of file that is easily mistaken for those, the error says which and what to do. `options` is
/// for text, and may be NULL.
WEIR_API WEIR_MUST_USE weir_module *weir_load_module(weir_context *ctx, weir_string name,
                                                     weir_string bytes,
                                                     const weir_parse_options *options);

#endif
