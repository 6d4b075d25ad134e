// Turns MLIR's region forms of SPIR-V into the flat blocks that the rest of Weir works on.
//
// spirv.mlir.selection and spirv.mlir.loop become branches with merge and continue blocks, and a
// spirv.SpecConstantOperation becomes the op that it wraps.
#ifndef WEIR_CONVERSION_FLATTEN_REGIONS_H
#define WEIR_CONVERSION_FLATTEN_REGIONS_H

#include <weir/pass.h>
#include <weir/rewrite.h>

WEIR_BEGIN_DECLS

/// --spirv-flatten-regions
WEIR_API const weir_pass_def weir_spirv_flatten_regions_pass;
/// The same for a conversion or the greedy driver. An outermost op takes those within it along.
WEIR_API const weir_patterns weir_spirv_flatten_regions_patterns;

/// Flattens all that is inside `root`, which must have been verified, in linear time.
WEIR_API WEIR_MUST_USE weir_status weir_spirv_flatten_regions(weir_op *root);

WEIR_END_DECLS
#endif
