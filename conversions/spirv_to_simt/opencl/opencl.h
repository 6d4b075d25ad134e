// The front end for OpenCL's kernels. docs/opencl.md says what it accepts.
//
// Pointers are (base, size, offset), as in shaders, so that they keep their bounds through casts,
// selections and branches. In memory and in integers they are plain addresses, and what comes back
// from there has no bounds.
#ifndef WEIR_SPIRV_TO_SIMT_OPENCL_H
#define WEIR_SPIRV_TO_SIMT_OPENCL_H

#include "pointer.h"

/// The extra attribute of a spirv.mlir.addressof that stands for an argument's memory.
#define WEIR_ARGUMENT_ATTR "weir.argument"

/// "Is this address in that space?", which has to wait until all allocations are known.
typedef struct weir_space_question {
  weir_op *answer; ///< An llvm.or, whose first operand is to be replaced.
  weir_value *address;
  weir_simt_space space;
} weir_space_question;

struct weir_opencl {
  int64_t dimensions;   ///< Those that the launch is known to have.
  weir_value *exchange; ///< Workgroup memory for collectives, once one needs it.
  WEIR_VECTOR(weir_space_question) questions;
};

/// Gives each parameter of `function` a slot.
weir_status weir_collect_arguments(weir_lowering *lowering, const weir_pass *pass,
                                   const weir_op *function);
/// Replaces the arguments of the kernel's entry block by ops.
void weir_replace_arguments(weir_lowering *lowering);
void weir_uncheck_addresses(const weir_lowering *lowering);
weir_status weir_answer_space_questions(weir_lowering *lowering);

static inline bool weir_is_for_workgroup(const weir_op *op) {
  return weir_attr_int(weir_op_attr_field(op, 0)) == WEIR_SPIRV_SCOPE_WORKGROUP;
}

extern const weir_patterns weir_opencl_variable_patterns, weir_opencl_cast_patterns,
    weir_opencl_transfer_patterns, weir_opencl_collective_patterns;

#endif
