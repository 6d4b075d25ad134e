// Applies an op's folder.
#ifndef WEIR_REWRITE_FOLD_H
#define WEIR_REWRITE_FOLD_H

#include "rewrite/rewriter.h"

/// Replaces `op` by what it folds to, or else moves a commutative op's constant to the right.
/// Returns WEIR_NO_MATCH if it changed nothing.
weir_status weir_fold(weir_rewriter *rewriter, weir_op *op);

#endif
