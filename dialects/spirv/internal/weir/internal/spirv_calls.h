// Which functions of a spirv.module call which.
#ifndef WEIR_INTERNAL_SPIRV_CALLS_H
#define WEIR_INTERNAL_SPIRV_CALLS_H

#include <weir/dialect/spirv.h>
#include <weir/internal/containers.h>

typedef struct weir_spirv_calls {
  weir_arena *arena;
  weir_map functions;
} weir_spirv_calls;

/// A set of functions, in the order in which they joined it.
typedef struct weir_spirv_functions {
  weir_op_vector list;
  weir_map members;
} weir_spirv_functions;

WEIR_API weir_spirv_calls weir_spirv_find_calls(weir_arena *arena, weir_op *module);
/// The function that a spirv.FunctionCall calls.
WEIR_API weir_op *weir_spirv_callee(const weir_op *call);
WEIR_API weir_op_vector weir_spirv_calls_to(const weir_spirv_calls *calls, const weir_op *function);
/// These add `function`, and all that it reaches or all that reach it.
WEIR_API void weir_spirv_add_callees(const weir_spirv_calls *calls, weir_op *function,
                                     weir_spirv_functions *set);
WEIR_API void weir_spirv_add_callers(const weir_spirv_calls *calls, weir_op *function,
                                     weir_spirv_functions *set);

/// Adds to each entry point the variables that its call tree uses and that `version` has it list.
WEIR_API void weir_spirv_complete_interfaces(const weir_spirv_calls *calls, weir_op *module,
                                             uint32_t version);

#endif
