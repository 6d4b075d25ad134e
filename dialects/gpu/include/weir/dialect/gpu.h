// MLIR's gpu dialect, as kernels use it. Its ops are in <weir/dialect/gpu_ops.h>.
#ifndef WEIR_DIALECT_GPU_H
#define WEIR_DIALECT_GPU_H

#include <weir/dialect/vector.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_gpu_dialect;

typedef enum weir_gpu_address_space {
  WEIR_GPU_GLOBAL = 1,
  WEIR_GPU_WORKGROUP,
  WEIR_GPU_PRIVATE
} weir_gpu_address_space;
typedef enum weir_gpu_lane_choice {
  WEIR_GPU_XOR,
  WEIR_GPU_DOWN,
  WEIR_GPU_UP,
  WEIR_GPU_IDX
} weir_gpu_lane_choice;

WEIR_API const weir_attr_def weir_gpu_address_space_attr_def;

/// False for any other op than a gpu.func.
WEIR_API bool weir_gpu_is_kernel(const weir_op *function);
/// The arguments of a gpu.func's body that stand for its own memory: workgroup, or else private.
WEIR_API weir_values weir_gpu_attributions(const weir_op *function, weir_gpu_address_space space);

WEIR_END_DECLS
#endif
