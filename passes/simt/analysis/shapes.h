// How each value of a kernel varies across the lanes that run it together.
#ifndef WEIR_SIMT_SHAPES_H
#define WEIR_SIMT_SHAPES_H

#include "analysis/schedule.h"
#include <weir/dialect/simt.h>

enum { WEIR_MAX_LANES = 64, WEIR_MAX_SLICES = WEIR_MAX_LANES / WEIR_SUBGROUP_SIZE };

/// The invocations that run together. They come in rows, which lets a gang span several rows of a
/// narrow workgroup, or several subgroups, without losing track of what is constant within each.
typedef struct weir_gang {
  unsigned lanes;      ///< 1, or a multiple of the subgroup size.
  unsigned row_length; ///< A power of two that divides `lanes`; at least a subgroup if they are.
} weir_gang;

static inline unsigned weir_row_count(weir_gang gang) { return gang.lanes / gang.row_length; }

typedef enum weir_shape_kind {
  WEIR_UNSEEN,
  WEIR_UNIFORM,
  /// An integer that is a base for each row plus a constant step for each lane of the row, modulo
  /// its width. That covers strides, and patterns such as lane / 4.
  WEIR_LINEAR,
  WEIR_VARYING,
} weir_shape_kind;

typedef struct weir_shape {
  weir_shape_kind kind;
  /// It is linear only if a test at run time says so: that an index does not wrap, say, or that a
  /// clamp has no effect.
  bool is_guess;
  unsigned alignment;     ///< The low bits known to be zero in a uniform integer or a base.
  const weir_attr *steps; ///< An array with one for each lane of a row; NULL if all are zero.
} weir_shape;

typedef struct weir_step_range {
  int64_t low, high;
} weir_step_range;

static inline int64_t weir_step(weir_shape shape, size_t lane_in_row) {
  return shape.steps ? weir_attr_ints(shape.steps).at[lane_in_row] : 0;
}

weir_step_range weir_step_range_of(weir_shape shape);

/// One scalar serves each row.
static inline bool weir_is_flat(weir_shape shape) {
  return shape.kind <= WEIR_LINEAR && !shape.steps && !shape.is_guess;
}

typedef struct weir_shapes weir_shapes;
/// The shape of an op's results, given those of its operands.
typedef weir_shape weir_shape_rule(const weir_shapes *shapes, const weir_op *op);

struct weir_shapes {
  weir_arena *arena;
  weir_schedule *schedule;
  weir_shape_rule *rule;
  weir_gang gang;
  const void *data; ///< For the rule.
  weir_id_map by_value;
};

/// Fills `by_value`, and the divergence in the schedule.
void weir_find_shapes(weir_shapes *shapes);
/// Where the value is defined.
weir_shape weir_shape_of(const weir_shapes *shapes, const weir_value *value);
/// As `user` sees it: varying, if it comes out of a divergent loop.
weir_shape weir_shape_at(const weir_shapes *shapes, const weir_value *value, const weir_op *user);
bool weir_outlives_divergent_loop(const weir_shapes *shapes, const weir_value *value,
                                  const weir_op *user);
/// The op that defines `value`, if `user` may look through it to its operands: not out of a loop.
const weir_op *weir_source_seen_by(const weir_shapes *shapes, const weir_value *value,
                                   const weir_op *user);
/// Whether lanes may come to `target` with values from different edges, or turns of a loop.
bool weir_mixes_lanes(const weir_stop *from, const weir_stop *target);
/// The least shape that covers both.
weir_shape weir_shape_join(weir_shape a, weir_shape b);

#endif
