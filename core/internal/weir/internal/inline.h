// Replacing one call by a copy of its callee.
#ifndef WEIR_INTERNAL_INLINE_H
#define WEIR_INTERNAL_INLINE_H

#include <weir/interfaces.h>

/// What forbids it whatever the dialect, completing "cannot be inlined: ...", or NULL.
WEIR_API const char *weir_inlining_obstacle(const weir_op *call, const weir_op *callee);

/// The copy's ops get call-site locations, and its returns branch to the code after the call. That
/// code moves, so take the calls of a block last to first. Temporaries go in `arena`.
WEIR_API weir_status weir_inline_call(weir_arena *arena, weir_op *call, const weir_op *callee,
                                      const weir_inlining *methods);

#endif
