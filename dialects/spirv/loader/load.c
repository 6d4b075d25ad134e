// Tells SPIR-V binaries from IR text.
#include <weir/internal/load.h>
#if __has_include(<weir/dialect/spirv_binary.h>)
#include <weir/dialect/spirv_binary.h>
#endif

weir_module *weir_load_module(weir_context *ctx, weir_string name, weir_string bytes,
                              const weir_parse_options *options) {
#ifdef WEIR_DIALECT_SPIRV_BINARY_H
  if (weir_spirv_is_binary(bytes)) return weir_spirv_read(ctx, name, bytes);
#endif
  return weir_parse_with(ctx, name, bytes, options);
}
