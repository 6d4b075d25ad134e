// What the kernel compiler knows of the CPU that a kernel is for: the `target` of simt.kernel.
//
// It steers choices alone. Code that was lowered for one target is right on every CPU.
#ifndef WEIR_INTERNAL_SIMT_TARGET_H
#define WEIR_INTERNAL_SIMT_TARGET_H

#include <weir/builtin.h>

typedef struct weir_simt_target {
  unsigned register_bits, registers; ///< Of the vector registers.
  /// In simple instructions: for each lane of a gather, and for each register that a shuffle reads.
  unsigned gather_cost, shuffle_cost;
  // Each of these is 0 or 1.
  unsigned masks;     ///< Conditions have registers of their own, and every store takes one.
  unsigned dot;       ///< One instruction sums the products of four bytes.
  unsigned f16, bf16; ///< Arithmetic on these formats needs no conversion.
} weir_simt_target;

/// From a family (sse4, avx2, avx512 or neon) and the flags that the CPU has beyond it. NULL after
/// an error.
WEIR_API const weir_attr *weir_simt_target_attr(weir_context *ctx, weir_names words);
/// What the kernel leaves out is as for avx2.
WEIR_API weir_simt_target weir_simt_target_of(const weir_op *kernel);
weir_status weir_simt_verify_target(const weir_op *kernel);

#endif
