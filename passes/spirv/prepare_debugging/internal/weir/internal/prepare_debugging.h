// Turns SPIR-V's debug information into forms that last through the kernel compiler.
#ifndef WEIR_INTERNAL_PREPARE_DEBUGGING_H
#define WEIR_INTERNAL_PREPARE_DEBUGGING_H

#include <weir/pass.h>

#define WEIR_DEBUG_OPTION                                                                          \
  {.name = "debug", .summary = "lines, for a profiler; or full, for a debugger."}

/// With `lines` it puts each op's line and scope in its location. With `full` it also adds marks.
WEIR_API const weir_pass_def weir_spirv_prepare_debugging_pass;

/// A mark is a spirv.ExtInst. It starts a statement, unless it declares a variable.
WEIR_API bool weir_is_debug_mark(const weir_op *op);
/// The weir_debug_entry, with no type or place yet, of what the mark's operand points to; or NULL.
WEIR_API const weir_attr *weir_variable_of_mark(const weir_op *mark);

#endif
