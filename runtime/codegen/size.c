// Keeps LLVM's time and a kernel's stack within bounds. docs/limits.md states the figures.
//
// LLVM's register allocator is worse than linear in the size of a function, and its schedulers in
// the memory accesses of one block. Without optimisation it uses neither.
#include "unit.h"

#include <weir/dialect/llvm.h>

enum { OP_LIMIT = 2000000, MOST_OPTIMIZED_OPS = 40000, MOST_OPTIMIZED_ACCESSES = 2500 };
static const char stack_limit[] = "2097152";

typedef struct measures {
  size_t ops;
  size_t accesses; ///< In the block that has most.
} measures;

static measures measure(const weir_op *function) {
  measures found = {0};
  weir_for_each_block (block, weir_op_region(function, 0)) {
    size_t accesses = 0;
    weir_for_each_op (op, block) {
      found.ops++;
      accesses += !weir_op_has_trait(op, WEIR_PURE | WEIR_CONSTANT);
    }
    found.accesses = WEIR_MAX(found.accesses, accesses);
  }
  return found;
}

weir_status weir_measure_kernels(weir_unit *unit) {
  for (size_t i = 0; i < unit->kernels.count; i++) {
    const weir_op *function = unit->kernels.at[i].function;
    measures size = measure(function);
    if (size.ops > OP_LIMIT)
      return weir_op_error(function, "is a kernel of %zu ops, past the limit of %d", size.ops,
                           OP_LIMIT);
    if (size.ops <= MOST_OPTIMIZED_OPS && size.accesses <= MOST_OPTIMIZED_ACCESSES) continue;
    weir_op_warning(
        function,
        "this kernel is too large to optimise, and will run slowly: it has %zu ops (the "
        "limit is %d), and %zu memory accesses in one block (%d)",
        size.ops, MOST_OPTIMIZED_OPS, size.accesses, MOST_OPTIMIZED_ACCESSES);
    unit->is_too_large_to_optimize = true;
  }
  return WEIR_OK;
}

void weir_watch_stack_size(const weir_unit *unit, LLVMValueRef function) {
  static const char key[] = "warn-stack-size";
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(unit->llvm, key, strlen(key), stack_limit, strlen(stack_limit)));
}

bool weir_is_stack_size_warning(const char *message) { return strstr(message, "stack frame size"); }
