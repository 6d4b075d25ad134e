// Choosing how many invocations run together.
#ifndef WEIR_SIMT_GANG_H
#define WEIR_SIMT_GANG_H

#include "analysis/shapes.h"

/// What the choice, and the passes' other decisions, need to know of a kernel.
typedef struct weir_kernel_facts {
  int64_t width; ///< The workgroup's size along x.
  int64_t invocations;
  bool has_barriers, has_subgroup_ops;
} weir_kernel_facts;

weir_kernel_facts weir_kernel_facts_of(const weir_op *kernel);

/// The shapes of one invocation's code when `gang` runs it.
weir_shapes *weir_find_lane_shapes(weir_arena *arena, weir_schedule *schedule, weir_gang gang);

/// The gang that is expected to be fastest. `lanes`, unless 0, fixes its size.
weir_gang weir_choose_gang(weir_schedule *schedule, weir_kernel_facts facts, unsigned lanes);

#endif
