// Ahead-of-time output for a module in the llvm dialect. LLVM aborts if it runs out of memory.
#ifndef WEIR_EMIT_H
#define WEIR_EMIT_H

#include <weir/support.h>

WEIR_BEGIN_DECLS

typedef enum weir_emit_format {
  WEIR_EMIT_LLVM, ///< LLVM IR as text. Optimised if the module holds kernels.
  WEIR_EMIT_ASSEMBLY,
  WEIR_EMIT_OBJECT,   ///< Position-independent.
  WEIR_EMIT_C_HEADER, ///< Declares what the object defines.
} weir_emit_format;

typedef struct weir_emit_options {
  weir_emit_format format;
  const char *triple;   ///< NULL is the host's.
  const char *cpu;      ///< NULL is the host's, or the baseline of `triple` if that is given.
  const char *features; ///< Added to the CPU's: "+avx2,-fma".
  /// A kernel's descriptor is the symbol weir_aot_NAME_ENTRY, or without a name weir_aot_ENTRY.
  const char *name;
  WEIR_RESERVED(4);
} weir_emit_options;

/// Fails if `module` holds an op that LLVM IR cannot express, or if the sink fails.
WEIR_API WEIR_MUST_USE weir_status weir_emit(const weir_op *module,
                                             const weir_emit_options *options, weir_sink sink);

WEIR_END_DECLS
#endif
