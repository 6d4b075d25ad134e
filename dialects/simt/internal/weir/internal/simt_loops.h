// Changes to a kernel's control flow that keep its loops recognisable.
#ifndef WEIR_INTERNAL_SIMT_LOOPS_H
#define WEIR_INTERNAL_SIMT_LOOPS_H

#include <weir/ir.h>

/// Whether the block's terminator, of any dialect, names a continue block. Such a block may not be
/// split, since the back edge and that terminator must stay in one block.
WEIR_API bool weir_simt_heads_a_loop(const weir_block *block);
/// Moves all the block's ops to a new one, and returns the llvm.br that now leads there. If the
/// block heads a loop, that branch takes over the merge and continue blocks.
WEIR_API weir_op *weir_simt_empty_header(weir_block *header);

#endif
