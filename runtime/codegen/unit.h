// One module on its way through LLVM.
#ifndef WEIR_CODEGEN_UNIT_H
#define WEIR_CODEGEN_UNIT_H

#include "host.h"
#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>
#include <weir/emit.h>
#include <weir/internal/ir.h>
#include <weir/internal/jit.h>

typedef struct weir_unit {
  const weir_op *root;
  weir_emit_options options;
  bool runs_here;          ///< The code may use no feature that this host lacks.
  bool only_describes;     ///< The one kernel gets a descriptor and no code.
  bool fuses_any_product;  ///< The back end ignores whether a product may be contracted.
  bool has_preserve_all;   ///< It has that calling convention.
  bool skips_optimization; ///< A function is too large, or is compiled for a debugger.
  size_t largest_function; ///< In ops.
  weir_context *context;
  weir_arena *arena;
  weir_lowered_kernels kernels;
  const char **symbols; ///< The name of each kernel's descriptor.
  // LLVM's objects, which weir_with_unit() frees.
  LLVMContextRef llvm;
  LLVMTargetMachineRef machine;
  LLVMModuleRef module;
  LLVMMemoryBufferRef code;
  char *text;
  char llvm_error[512]; ///< The first that LLVM reported.
} weir_unit;

// ---- unit.c

/// Calls `body` under protection with a unit that has `context`, `root` and `options` set, then
/// frees the rest.
weir_status weir_with_unit(weir_unit *unit, weir_status (*body)(weir_unit *unit, void *data),
                           void *data);
/// Makes `machine`, and `module` with a descriptor for each of `kernels`. Optimises if there are
/// any.
weir_status weir_unit_translate(weir_unit *unit);
/// Makes `code`.
weir_status weir_unit_generate(weir_unit *unit, LLVMCodeGenFileType type);
/// Reports `error` after `what`, and frees it. WEIR_OK if it is no error.
weir_status weir_unit_check(weir_unit *unit, const char *what, LLVMErrorRef error);
/// Copies a string that LLVM returned into the arena, and frees it.
const char *weir_unit_take_text(weir_unit *unit, char *text);

// ---- instructions.c

/// `visit` may erase the instruction that it is given.
void weir_visit_instructions(const weir_unit *unit,
                             void (*visit)(const weir_unit *unit, LLVMBuilderRef builder,
                                           LLVMValueRef instruction));
void weir_replace_instruction(LLVMValueRef instruction, LLVMValueRef replacement);

// ---- kernels.c

/// Makes `symbols`.
void weir_name_kernels(weir_unit *unit);

// ---- size.c

/// Refuses functions that are too large. Sets `largest_function` and `skips_optimization`.
weir_status weir_measure_functions(weir_unit *unit);
/// Has LLVM warn if `function` needs more stack than a kernel may use.
void weir_watch_stack_size(const weir_unit *unit, LLVMValueRef function);
bool weir_is_stack_size_warning(const char *message);

// ---- long_blocks.c, deep_stack.c

void weir_cut_long_blocks(const weir_unit *unit);
/// Around LLVM's passes.
void weir_hide_masks(const weir_unit *unit);
void weir_reveal_masks(const weir_unit *unit);
/// `body` may call LLVM but not Weir, since nothing can unwind from it.
weir_status weir_call_on_deep_stack(const weir_unit *unit, void *(*body)(void *data), void *data);

// ---- target.c, optimize.c, descriptor.c, c_header.c

weir_status weir_create_target_machine(weir_unit *unit);
bool weir_has_fma(weir_unit *unit);
weir_status weir_optimize_kernels(weir_unit *unit);
weir_status weir_define_descriptor(weir_unit *unit, size_t index, LLVMValueRef entry);
weir_string weir_c_header(const weir_unit *unit);

/// The bytes of a weir_check_table.
weir_string weir_check_table_of(weir_arena *arena, const weir_simt_interface *interface);

#endif
