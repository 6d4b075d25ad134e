// Keeps one op for each constant of an isolated region, at the start of that region.
#ifndef WEIR_REWRITE_CONSTANT_POOL_H
#define WEIR_REWRITE_CONSTANT_POOL_H

#include "rewrite/rewriter.h"

/// Starts as {0}.
typedef weir_map weir_constant_pool;

/// Replaces the constant `op` by its equal in the pool, or else hoists it and adds it.
void weir_pool_constant(weir_rewriter *rewriter, weir_constant_pool *pool, weir_op *op);

#endif
