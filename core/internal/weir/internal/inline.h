// Replacing one call by a copy of its callee.
#ifndef WEIR_INTERNAL_INLINE_H
#define WEIR_INTERNAL_INLINE_H

#include <weir/interfaces.h>
#include <weir/internal/containers.h>

/// Whether a copy of the function needs no block of its own.
WEIR_API bool weir_is_straight_line(const weir_op *function);

typedef struct weir_copied_call {
  const weir_op *original;
  weir_op *copy;
} weir_copied_call;

typedef WEIR_VECTOR(weir_copied_call) weir_copied_calls;

/// The copy's ops get call-site locations, and its returns branch to the code after the call. That
/// code moves, so take the calls of a block last to first. `calls` gets those in the copy, in
/// order. It and all temporaries go in `arena`.
WEIR_API weir_status weir_inline_call(weir_arena *arena, weir_op *call, const weir_op *callee,
                                      const weir_inlining *methods, weir_copied_calls *calls);

#endif
