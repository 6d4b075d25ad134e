// Watching, and holding back, the rewrites of every driver that runs in a context; and the driver
// that makes a single sweep.
#ifndef WEIR_INTERNAL_REWRITE_H
#define WEIR_INTERNAL_REWRITE_H

#include <weir/rewrite.h>

/// One attempt to rewrite or fold an op. Its strings last until the driver returns.
typedef struct weir_rewrite_event {
  const char *pattern; ///< "fold" for an op's folder.
  const char *op_name;
  weir_location location;
} weir_rewrite_event;

/// Any member may be zero. Hooks do not change the IR.
typedef struct weir_rewrite_observer {
  /// Receives each conversion's decisions, as a tree.
  weir_sink trace;
  /// Returns false to forbid the attempt. A conversion tolerates an op that stays illegal for that
  /// reason, and then keeps its casts, so the result may not verify.
  bool (*before)(void *data, const weir_rewrite_event *event);
  /// Follows each attempt that was allowed. `applied` is false if the pattern declined or failed.
  void (*after)(void *data, const weir_rewrite_event *event, bool applied);
  void (*counted)(void *data, const char *name, uint64_t amount); ///< By weir_pass_count().
  void *data;
} weir_rewrite_observer;

/// For the drivers that start afterwards. Returns the one that was set before. Both functions may
/// allocate, so call them under weir_protect().
WEIR_API weir_rewrite_observer weir_context_set_rewrite_observer(weir_context *ctx,
                                                                 weir_rewrite_observer observer);
/// All zero if none is set.
WEIR_API weir_rewrite_observer weir_context_rewrite_observer(weir_context *ctx);

/// The pattern or folder that is running now; all zero if none is.
WEIR_API weir_rewrite_event weir_current_rewrite(weir_context *ctx);

/// Offers each op that is inside `root` now to the patterns, once and in order. What they build is
/// left alone, so a pattern may use the kind of op that it replaces. Nothing is folded.
WEIR_API WEIR_MUST_USE weir_status weir_apply_patterns_once(weir_op *root,
                                                            const weir_patterns *patterns,
                                                            void *data);

#endif
