// The patterns that lower SPIR-V's values and branches to the llvm dialect, for any conversion that
// has its own idea of memory.
//
// They need a type converter that turns a matrix or an array into an llvm.array, and a struct into
// an llvm.struct with the same members in order. weir_spirv_to_llvm_type_converter does, and makes
// a good fallback. They decline ops whose operands became several values.
#ifndef WEIR_INTERNAL_SPIRV_TO_LLVM_H
#define WEIR_INTERNAL_SPIRV_TO_LLVM_H

#include <weir/conversion/spirv_to_llvm.h>

/// What the conversion's `data` starts with. NULL stands for all false.
typedef struct weir_spirv_to_llvm_options {
  /// Lets products fuse with sums, unless NoContraction or FPFastMathMode says otherwise.
  bool contract;
  /// These have a bit for each weir_float_format. In the first, only ops whose FPFastMathMode
  /// allows it may fuse. In the second, conversions with no FPRoundingMode round towards zero.
  unsigned strict_formats, truncated_formats;
  /// Lowers FMod to x - y * floor(x / y), which Vulkan allows, and not to an exact library call.
  bool approximate;
  /// Keeps the merge and continue blocks of branches, which MLIR cannot read.
  bool keep_references;
} weir_spirv_to_llvm_options;

/// The LinkageType of a function or a variable, or -1 if it has none.
WEIR_API int64_t weir_linkage_type_of(const weir_op *symbol);
/// The bit that stands for the floats in a scalar, a vector or a matrix; 0 for other types.
WEIR_API unsigned weir_format_bit(const weir_type *type);
WEIR_API bool weir_fast_math_allows_contraction(int64_t mode, const weir_type *type);

WEIR_API const weir_patterns weir_spirv_arithmetic_to_llvm, weir_spirv_logic_to_llvm,
    weir_spirv_bits_to_llvm, weir_spirv_casts_to_llvm, weir_spirv_constants_to_llvm,
    weir_spirv_composites_to_llvm, weir_spirv_matrices_to_llvm, weir_spirv_maths_to_llvm,
    weir_spirv_geometry_to_llvm, weir_spirv_float_parts_to_llvm, weir_spirv_branches_to_llvm;

/// All of the above. Modf and Frexp leave a spirv.Store, and returns are left out.
WEIR_API const weir_patterns weir_spirv_values_to_llvm;

#endif
