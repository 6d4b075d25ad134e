// A pattern set, flattened and indexed by the kind of op.
#ifndef WEIR_REWRITE_PATTERN_INDEX_H
#define WEIR_REWRITE_PATTERN_INDEX_H

#include <weir/internal/ir.h>
#include <weir/rewrite.h>

/// A pattern, and what one run of a driver knows of it.
typedef struct weir_candidate {
  const weir_pattern *pattern;
  const weir_patterns *set; ///< The set that has it as a row.
  void *data;               ///< From the nearest row that includes it and has any.
  const char *name;         ///< See weir_candidate_name().
  size_t active;            ///< How many of its rewrites led to the op in hand.
  int benefit;
  uint64_t required_kinds; ///< Of a rule: see weir_operand_kinds().
} weir_candidate;

typedef WEIR_VECTOR(weir_candidate *) weir_candidates;

typedef struct weir_pattern_index {
  weir_arena *arena;
  WEIR_VECTOR(weir_candidate) all;
  weir_id_map by_kind;
} weir_pattern_index;

/// Reports a row that can do nothing, at `root`.
weir_status weir_pattern_index_add(weir_pattern_index *index, const weir_patterns *set,
                                   const weir_op *root);
/// Those that may match `op`, best first.
const weir_candidates *weir_candidates_for(weir_pattern_index *index, const weir_op *op);
const char *weir_candidate_name(weir_arena *arena, weir_candidate *candidate);

#endif
