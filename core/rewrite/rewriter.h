// What the greedy driver and the conversion driver share: running one pattern under supervision.
#ifndef WEIR_REWRITE_REWRITER_H
#define WEIR_REWRITE_REWRITER_H

#include "rewrite/pattern_index.h"
#include <weir/internal/rewrite.h>

typedef struct weir_rewriter weir_rewriter;

/// What differs between the drivers. Each embeds a weir_rewriter as its first member.
typedef struct weir_driver_hooks {
  weir_status (*run)(weir_rewriter *rewriter);
  /// `replacements` has an element for each result, or is NULL to erase the op.
  weir_status (*replace)(weir_rewriter *rewriter, weir_op *op, const weir_values *replacements);
  void (*created)(weir_rewriter *rewriter, weir_op *op);
  void (*changed)(weir_rewriter *rewriter, weir_op *op);
  void (*erasing)(weir_rewriter *rewriter, weir_op *op); ///< May be NULL.
} weir_driver_hooks;

struct weir_rewriter {
  const weir_driver_hooks *hooks;
  weir_op *root;
  const weir_patterns *pattern_set;
  void *data;

  weir_context *context;
  weir_module *module;
  weir_arena *arena;
  weir_rewrite_observer observer;
  weir_pattern_index patterns;
  struct weir_type_cache *types; ///< NULL leaves every type as it is.
  weir_id_map op_flags;

  weir_candidate *running;         ///< NULL between patterns.
  const weir_rewrite_event *event; ///< Of the running pattern, though its name may be missing.
  const weir_op *folding;
  uint64_t replacement_count;
  bool wants_reasons;
  const char *reason;      ///< Why the last pattern declined, if wanted and given.
  const char *type_reason; ///< Why the last type that it asked for has no conversion.
  bool is_broken;          ///< A pattern failed half way, so no other may run.
  bool was_vetoed;         ///< The observer forbade the last pattern.

  weir_arena *scratch; ///< See weir_rewriter_scratch().
  bool scratch_is_used;
  weir_listener outer_listener;
  weir_rewriter *outer;
  void **current;
};

/// A match, with what only the accessors need.
typedef struct weir_attempt {
  weir_match match;
  weir_rewriter *rewriter;
  /// What weir_op_all_operands() became. Operand i has those from starts[i] to starts[i + 1], or
  /// with no `starts` the one at i.
  weir_values converted;
  const size_t *starts;
} weir_attempt;

/// Names an op that may have been erased since.
typedef struct weir_op_handle {
  weir_op *op;
  uint32_t id;
} weir_op_handle;

typedef WEIR_VECTOR(weir_op_handle) weir_op_handles;

static inline weir_op_handle weir_handle_of(weir_op *op) {
  return (weir_op_handle){op, weir_op_id(op)};
}

/// Makes the handles that were pushed since `first` pop in the order in which they came.
static inline void weir_reverse_from(weir_op_handles *handles, size_t first) {
  for (size_t end = handles->count; first + 1 < end; first++, end--) {
    weir_op_handle kept = handles->at[first];
    handles->at[first] = handles->at[end - 1];
    handles->at[end - 1] = kept;
  }
}

/// The other bits of an op's flags are the driver's.
enum { WEIR_OP_ERASED = 1 };

static inline uint8_t *weir_op_flags(weir_rewriter *rewriter, uint32_t id) {
  return WEIR_ID_SLOT(uint8_t, rewriter->arena, &rewriter->op_flags, id);
}

static inline bool weir_handle_is_live(weir_rewriter *rewriter, weir_op_handle handle) {
  return !(*weir_op_flags(rewriter, handle.id) & WEIR_OP_ERASED);
}

/// Sets up the rest of `rewriter` from its first four members, and calls its `run` hook, protected.
weir_status weir_rewriter_run(weir_rewriter *rewriter);
/// The driver whose pattern is running, or NULL.
weir_rewriter *weir_running_rewriter(weir_context *ctx);
weir_rewriter *weir_rewriter_of(const weir_match *m);
/// Runs one pattern and reports its misuse. A failure has been reported.
weir_status weir_rewriter_apply(weir_rewriter *rewriter, weir_candidate *candidate,
                                weir_attempt *attempt);
const char *weir_running_pattern_name(weir_rewriter *rewriter);
/// Reports that a pattern erased an op whose result `user` needs.
weir_status weir_report_erased_in_use(weir_context *ctx, const weir_rewrite_event *erasure,
                                      const weir_op *user);

/// Memory that lasts until the driver is done with the op in hand.
static inline weir_arena *weir_rewriter_scratch(weir_rewriter *rewriter) {
  rewriter->scratch_is_used = true;
  return rewriter->scratch;
}

static inline void weir_rewriter_reset_scratch(weir_rewriter *rewriter) {
  if (rewriter->scratch_is_used) weir_arena_reset(rewriter->scratch);
  rewriter->scratch_is_used = false;
}

bool weir_observer_allows(const weir_rewriter *rewriter, const weir_rewrite_event *event);
void weir_observer_tell(const weir_rewriter *rewriter, const weir_rewrite_event *event,
                        bool applied);

/// Replaces the uses and erases the op, as happens outside conversions. NULL only erases.
weir_status weir_replace_at_once(weir_op *op, const weir_values *replacements);
/// The `rewrite` of a pattern that has `becomes`.
weir_rewrite_fn weir_rewrite_to_kind;

#endif
