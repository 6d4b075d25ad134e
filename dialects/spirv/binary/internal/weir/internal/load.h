// Reads a module from whichever form it is in.
#ifndef WEIR_INTERNAL_LOAD_H
#define WEIR_INTERNAL_LOAD_H

#include <weir/dialect/spirv_binary.h>
#include <weir/text.h>

/// A SPIR-V binary, assembly or IR text, told apart by content. `options` is for text, and may be
/// NULL.
static inline weir_module *weir_load_module(weir_context *ctx, weir_string name, weir_string bytes,
                                            const weir_parse_options *options) {
  if (weir_spirv_is_binary(bytes)) return weir_spirv_read(ctx, name, bytes);
  if (weir_spirv_is_assembly(bytes)) return weir_spirv_read_assembly(ctx, name, bytes, options);
  return weir_parse_with(ctx, name, bytes, options);
}

#endif
