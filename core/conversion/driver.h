// The state of one conversion, and how its files call each other.
//
// A replaced op is only *retired*: it stays where it is, so that its users still show their
// original operands to the patterns that match them later, and a table says what each of its
// results became. Once the isolated op around it has been converted, retired ops are *swept*: their
// remaining users get the replacements, through a cast if the types differ, and they are erased.
#ifndef WEIR_CONVERSION_DRIVER_H
#define WEIR_CONVERSION_DRIVER_H

#include "conversion/type_cache.h"

/// An op's flags.
enum {
  WEIR_OP_RETIRED = WEIR_OP_ERASED << 1,
  WEIR_OP_QUEUED = WEIR_OP_ERASED << 2,
  WEIR_OP_EXEMPT = WEIR_OP_ERASED << 3, ///< The driver's own, or within a recursively legal op.
  WEIR_OP_FAILED = WEIR_OP_ERASED << 4, ///< The last visit left it unacceptable.
  WEIR_OP_GONE = WEIR_OP_ERASED | WEIR_OP_RETIRED,
};

typedef enum weir_conversion_mode { WEIR_PARTIAL, WEIR_FULL, WEIR_ANALYSIS } weir_conversion_mode;

/// What a value became: some operands of `holder`. Being real uses, they follow later changes.
typedef struct weir_replacement {
  weir_op *holder; ///< NULL if the value was not replaced.
  uint32_t first, count;
} weir_replacement;

typedef enum weir_cast_role {
  WEIR_CAST_GIVEN, ///< Not the driver's: it may cancel, and otherwise stays.
  WEIR_CAST_TO_SOURCE,
  WEIR_CAST_TO_TARGET,
  WEIR_CAST_ERASED, ///< Stands for the results of an erased op.
} weir_cast_role;

typedef struct weir_cast {
  weir_op_handle handle;
  weir_cast_role role;
  const weir_rewrite_event *erasure;
} weir_cast;

/// A rewrite whose products are being legalized.
typedef struct weir_step {
  weir_candidate *candidate;
  const char *op_name;
  weir_location location;
  size_t pending_before; ///< The step ends when no more than this many ops are pending.
} weir_step;

typedef struct weir_refusal {
  weir_candidate *candidate;
  const char *reason;
} weir_refusal;

typedef struct weir_converter {
  weir_rewriter rewriter;
  const weir_conversion *conversion;
  weir_conversion_mode mode;
  weir_type_cache types;
  weir_id_map legality_by_kind;

  // replacements.c
  weir_id_map replacements;
  weir_op_handles retired;
  weir_op_vector holders;
  size_t holder_room;    ///< Unused operands of the last holder.
  weir_block *backstage; ///< Outside the IR: holders live here.
  weir_value *vacancy;   ///< What unused operands of holders hold.
  weir_value_vector leaves, unresolved;

  // operands.c
  weir_value_vector operands, converted;
  WEIR_VECTOR(size_t) starts;
  weir_map target_casts;

  // casts.c
  WEIR_VECTOR(weir_cast) casts;
  bool is_quiet; ///< The changes being made are the driver's own.

  // legalize.c
  weir_op_handles pending;
  WEIR_VECTOR(weir_step) steps;
  WEIR_VECTOR(weir_refusal) refusals; ///< For the op in hand.
  bool has_failed, had_veto;
  /// For an analysis: told of each op of the input that ends up legal.
  void (*legalized)(void *data, uint32_t op_id);
  void *legalized_data;

  // explain.c
  WEIR_VECTOR(struct weir_failure *) failures;
} weir_converter;

static inline uint8_t *weir_flags_of(weir_converter *converter, const weir_op *op) {
  return weir_op_flags(&converter->rewriter, weir_op_id(op));
}

// ---- legalize.c

extern const weir_driver_hooks weir_conversion_hooks;

// ---- target.c

weir_legality weir_legality_of(weir_converter *converter, const weir_op *op);

// ---- replacements.c

weir_status weir_retire(weir_rewriter *rewriter, weir_op *op, const weir_values *replacements);
/// Makes the result of a cast to a source type stand for the cast's operands.
void weir_see_through(weir_converter *converter, weir_op *cast);
/// What `value` has become by now. The slice lasts until the next call.
weir_values weir_current_values(weir_converter *converter, weir_value *value);
void weir_sweep(weir_converter *converter);

// ---- operands.c

/// Fills in the operands of `attempt`. Returns why one of the op's types has no conversion, or
/// NULL.
const char *weir_convert_operands(weir_converter *converter, weir_attempt *attempt);

// ---- casts.c

/// The values of these types that `values` were cast from, or `values` if there are none.
weir_values weir_look_through_casts(weir_values values, weir_types types);
weir_op *weir_add_cast(weir_converter *converter, weir_builder at, weir_values inputs,
                       weir_types types, weir_cast_role role);
weir_status weir_convert_root_blocks(weir_converter *converter);
/// The first place at which `value` can be used, or else just ahead of `user`.
weir_builder weir_builder_after_value(weir_value *value, weir_op *user);
/// Cancels, materializes or reports the casts that are left.
weir_status weir_finish_casts(weir_converter *converter);

// ---- explain.c

/// Keeps the steps and refusals that led to `op` being unacceptable.
void weir_record_failure(weir_converter *converter, weir_op *op, weir_legality legality,
                         const char *type_refusal);
/// Reports those whose op no later pattern replaced. Returns whether there were any.
bool weir_report_failures(weir_converter *converter);
/// One line, indented by the number of steps and `indent`. Only for a converter that is tracing.
WEIR_PRINTF(3) void weir_trace(weir_converter *converter, size_t indent, const char *format, ...);
void weir_trace_visit(weir_converter *converter, const weir_op *op, weir_legality legality);

static inline bool weir_is_tracing(const weir_converter *converter) {
  return converter->rewriter.observer.trace.write != NULL;
}

#endif
