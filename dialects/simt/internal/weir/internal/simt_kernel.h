// What the stages of the kernel compiler ask of a simt.kernel, and hand on in it.
#ifndef WEIR_INTERNAL_SIMT_KERNEL_H
#define WEIR_INTERNAL_SIMT_KERNEL_H

#include <weir/dialect/simt.h>

WEIR_API int64_t weir_simt_invocations(const weir_op *kernel);

static inline bool weir_simt_is_for_debugger(const weir_op *kernel) {
  return weir_op_attr(kernel, "debug_variables");
}

// ---- Subgroups

WEIR_API bool weir_is_subgroup_size(int64_t lanes);
/// Of the kernel that is, or holds, `op`.
WEIR_API unsigned weir_simt_subgroup_size(const weir_op *op);
/// Whether the op needs all of a subgroup to run together.
WEIR_API bool weir_is_subgroup_op(const weir_op *op);
WEIR_API bool weir_is_workgroup_barrier(const weir_op *op);
/// All words of a ballot: an i32, or with subgroups of 64 an i64.
WEIR_API weir_value *weir_simt_whole_ballot(weir_builder *b, weir_value *predicate);

WEIR_API weir_value *weir_simt_combined(weir_builder *b, weir_simt_combine kind, weir_value *x,
                                        weir_value *y);
/// What leaves the other operand as it is.
WEIR_API weir_value *weir_simt_identity(weir_builder *b, weir_simt_combine kind,
                                        const weir_type *type);

// ---- After widening

enum { WEIR_MAX_SCRATCH = 1 << 30 };

/// All zero until the kernel is widened.
typedef struct weir_simt_layout {
  int64_t lanes; ///< Of a gang.
  int64_t gangs; ///< In a workgroup; 0 once the kernel runs them all itself.
  int64_t scratch_size;
  /// Offsets and sizes, in turn, of scratch memory to clear: ahead of each workgroup, and once, so
  /// that a read out of range shows nothing of other kernels.
  weir_ints group_memory, margins;
} weir_simt_layout;

WEIR_API weir_simt_layout weir_simt_layout_of(const weir_op *kernel);
WEIR_API void weir_simt_set_layout(weir_op *kernel, weir_simt_layout layout);
/// Reports at `culprit` if `size` is past the limit.
WEIR_API weir_status weir_check_scratch_size(const weir_op *culprit, int64_t size);
weir_status weir_simt_verify_layout(const weir_op *kernel);

/// The address of constant bytes, which are put ahead of `kernel` when the name is first used.
WEIR_API weir_value *weir_simt_constant_bytes(weir_builder *b, weir_op *kernel, const char *name,
                                              weir_string bytes);

// ---- Changes to control flow that keep loops recognisable

/// Whether the block's terminator, of any dialect, names a continue block. Such a block may not be
/// split, since the back edge and that terminator must stay in one block.
WEIR_API bool weir_simt_heads_a_loop(const weir_block *block);
/// Moves all the block's ops to a new one, and returns the llvm.br that now leads there. If the
/// block heads a loop, that branch takes over the merge and continue blocks.
WEIR_API weir_op *weir_simt_empty_header(weir_block *header);

#endif
