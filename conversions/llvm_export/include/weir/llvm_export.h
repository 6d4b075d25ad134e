// From the llvm dialect to LLVM's own IR.
#ifndef WEIR_LLVM_EXPORT_H
#define WEIR_LLVM_EXPORT_H

#include <llvm-c/Types.h>
#include <weir/support.h>

WEIR_BEGIN_DECLS

typedef struct weir_llvm_export_options {
  const char *triple;
  /// A valid LLVM data layout, which gives accesses with no alignment theirs.
  const char *data_layout;
  /// Gives a function or a global another name, or NULL to keep its own.
  const char *(*rename)(const weir_op *symbol, void *data);
  void *data;
  WEIR_RESERVED(4);
} weir_llvm_export_options;

/// Translates a verified builtin.module, and the modules within it, into one module in `context`.
/// `options` may be NULL.
///
/// The caller owns the result, which has passed LLVM's verifier. If an op is of another dialect, or
/// LLVM cannot express it, sends an error to the handler of the module's context and returns NULL.
WEIR_API WEIR_MUST_USE LLVMModuleRef weir_llvm_export(const weir_op *module, LLVMContextRef context,
                                                      const weir_llvm_export_options *options);

WEIR_END_DECLS
#endif
