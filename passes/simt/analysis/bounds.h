// The values that a kernel's integers can take, whatever its inputs.
//
// They also hold in lanes that are switched off, as long as the value is uniform or linear: such a
// lane computes from the same ids, and stays in step with the others in a loop.
#ifndef WEIR_SIMT_BOUNDS_H
#define WEIR_SIMT_BOUNDS_H

#include "analysis/schedule.h"

/// Signed and inclusive.
typedef struct weir_interval {
  int64_t low, high;
} weir_interval;

typedef struct weir_bounds weir_bounds;

/// `lane_count` is the number of invocations, rounded up to whole gangs.
weir_bounds *weir_find_bounds(const weir_schedule *schedule, int64_t lane_count);
weir_interval weir_bounds_of(const weir_bounds *bounds, const weir_value *value);

#endif
