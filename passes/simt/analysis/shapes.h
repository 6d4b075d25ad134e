// Divergence analysis: how each value varies across the lanes that run a kernel together, and where
// lanes that have branched apart wait for each other.
//
// Lanes that disagree about a branch are deferred at their targets, and control always goes on to
// the earliest node where any may be waiting. Branches that all lanes take alike stay branches.
// This is the partial linearization of Moll and Hack (PLDI 2018), with one queue of deferred nodes
// for the whole kernel in place of a set for each block.
#ifndef WEIR_SIMT_SHAPES_H
#define WEIR_SIMT_SHAPES_H

#include "analysis/offsets.h"
#include <weir/internal/simt_kernel.h>

/// The invocations that run together. They come in rows, which lets a gang span several rows of a
/// narrow workgroup, or several subgroups, without losing track of what is constant within each.
typedef struct weir_gang {
  unsigned lanes, row_length; ///< Powers of two.
} weir_gang;

static inline unsigned weir_row_count(weir_gang gang) { return gang.lanes / gang.row_length; }

// ---- Shapes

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
  /// It is linear only if a guard at run time says so: that an index does not wrap, say, or that a
  /// clamp has no effect.
  bool is_speculative;
  unsigned low_zeros;     ///< The low bits known to be zero in a uniform integer or a base.
  const weir_attr *steps; ///< An array with one for each lane of a row; NULL if all are zero.
} weir_shape;

#define WEIR_UNIFORM_SHAPE ((weir_shape){.kind = WEIR_UNIFORM})
#define WEIR_VARYING_SHAPE ((weir_shape){.kind = WEIR_VARYING})

/// For any lane of the gang.
static inline int64_t weir_step(weir_shape shape, size_t lane) {
  weir_ints steps = weir_attr_ints(shape.steps);
  return steps.count ? steps.at[lane % steps.count] : 0;
}

weir_interval weir_step_range(weir_shape shape);

/// Whether the base is zero in all the bits that hold the steps: then base + step is base | step.
bool weir_is_carry_free(weir_shape shape, unsigned width);

/// One scalar serves each row.
static inline bool weir_is_row_uniform(weir_shape shape) {
  return shape.kind <= WEIR_LINEAR && !shape.steps && !shape.is_speculative;
}

/// The least shape that covers both.
weir_shape weir_shape_join(weir_shape a, weir_shape b);

// ---- The analysis

typedef struct weir_divergence {
  bool of_branch;   ///< Lanes may disagree about the node's branch.
  bool of_loop;     ///< Lanes may leave the loop that it heads at different times.
  bool is_deferred; ///< Lanes may wait here while others are elsewhere.
  bool is_queued;
  const weir_node *next_deferred; ///< The next place where lanes may wait while this one runs.
  const weir_node *bypass;        ///< Where to go if no lane is here; NULL if some always is.
} weir_divergence;

typedef struct weir_shapes weir_shapes;
/// The shape of an op's results, given those of its operands.
typedef weir_shape weir_shape_rule(const weir_shapes *shapes, const weir_op *op);

struct weir_shapes {
  weir_arena *arena;
  const weir_schedule *schedule;
  weir_gang gang;
  weir_id_map by_value;
  weir_divergence *by_position;
  WEIR_VECTOR(const weir_node *) queue;
};

weir_shapes *weir_find_shapes(weir_arena *arena, const weir_schedule *schedule, weir_gang gang,
                              weir_shape_rule *rule);
/// Where the value is defined.
weir_shape weir_shape_of(const weir_shapes *shapes, const weir_value *value);
/// As `user` sees it: varying, if it comes out of a divergent loop.
weir_shape weir_shape_at(const weir_shapes *shapes, const weir_value *value, const weir_op *user);

static inline bool weir_is_uniform_at(const weir_shapes *shapes, const weir_value *value,
                                      const weir_op *user) {
  return weir_shape_at(shapes, value, user).kind == WEIR_UNIFORM;
}

static inline weir_divergence *weir_divergence_at(const weir_shapes *shapes,
                                                  const weir_node *node) {
  return &shapes->by_position[node->position];
}

static inline bool weir_is_divergent_loop(const weir_shapes *shapes, const weir_simt_loop *loop) {
  return weir_divergence_at(shapes, loop->header)->of_loop;
}

/// Whether a divergent loop ends between the two, so that lanes bring values from different
/// iterations.
bool weir_leaves_divergent_loop(const weir_shapes *shapes, const weir_node *from,
                                const weir_node *to);
bool weir_outlives_divergent_loop(const weir_shapes *shapes, const weir_value *value,
                                  const weir_op *user);
/// Whether lanes may come to `target` with values from different edges, or iterations of a loop.
bool weir_mixes_lanes(const weir_shapes *shapes, const weir_node *from, const weir_node *target);

#endif
