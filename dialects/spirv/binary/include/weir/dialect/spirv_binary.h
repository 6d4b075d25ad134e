// SPIR-V binaries and assembly in and out. docs/spirv-binary.md says what is kept and checked.
#ifndef WEIR_DIALECT_SPIRV_BINARY_H
#define WEIR_DIALECT_SPIRV_BINARY_H

#include <weir/ir.h>
#include <weir/text.h>

WEIR_BEGIN_DECLS

/// Whether `bytes` start with SPIR-V's magic number, in either byte order.
WEIR_API bool weir_spirv_is_binary(weir_string bytes);

/// Reads and verifies `bytes`, which diagnostics call `name`, and adds the SPIR-V dialect to `ctx`.
/// Neither string is kept, and `bytes` need no alignment.
///
/// The caller owns the module, which holds one spirv.module. On invalid input or exhausted memory,
/// sends at least one error to the context's handler and returns NULL; `ctx` is still usable.
WEIR_API WEIR_MUST_USE weir_module *weir_spirv_read(weir_context *ctx, weir_string name,
                                                    weir_string bytes);

/// Writes a verified spirv.module, or the only one within `op`, as a little-endian binary.
///
/// Functions must be flat: without spirv.mlir.selection or spirv.mlir.loop. Structured control
/// flow, layout and capabilities are checked first, so after such an error `sink` has had nothing.
WEIR_API WEIR_MUST_USE weir_status weir_spirv_write(const weir_op *op, weir_sink sink);

/// Whether `text` begins as the assembly of spirv-as and spirv-dis does, and so is no IR text.
WEIR_API bool weir_spirv_is_assembly(weir_string text);

/// weir_spirv_read() for assembly, with locations in `text`. `options` may be NULL.
WEIR_API WEIR_MUST_USE weir_module *weir_spirv_read_assembly(weir_context *ctx, weir_string name,
                                                             weir_string text,
                                                             const weir_parse_options *options);

/// weir_spirv_write(), as assembly.
WEIR_API WEIR_MUST_USE weir_status weir_spirv_write_assembly(const weir_op *op, weir_sink sink);

WEIR_END_DECLS
#endif
