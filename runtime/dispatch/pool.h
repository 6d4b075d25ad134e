// What a dispatch asks of its pool.
#ifndef WEIR_DISPATCH_POOL_H
#define WEIR_DISPATCH_POOL_H

#include "job.h"
#include "workspace.h"

/// A workspace for a calling thread, or NULL if memory ran out. A dispatch starts with this.
workspace *weir_pool_borrow(weir_pool *pool);
void weir_pool_give_back(weir_pool *pool, workspace *space);
/// Runs the job on this thread and on every worker that is free, and returns when it is done.
void weir_pool_run(weir_pool *pool, job *work, void *scratch);

#endif
