// The order in which lanes that run together go through a kernel's blocks.
//
// It is topological, apart from back edges, and keeps together each loop and all that a block
// dominates: the compact order that partial linearization needs (Moll and Hack, PLDI 2018).
#ifndef WEIR_SIMT_SCHEDULE_H
#define WEIR_SIMT_SCHEDULE_H

#include <weir/internal/ir.h>
#include <weir/pass.h>

enum { WEIR_MAX_LOOP_DEPTH = 256 };

typedef struct weir_node weir_node;

typedef struct weir_simt_loop {
  struct weir_simt_loop *parent;
  weir_node *header;
  weir_node *latch;    ///< Comes after the body, and takes the back edges.
  weir_node *exits;    ///< What the body dominates outside the loop, as a list of siblings.
  unsigned depth;      ///< 1 for an outermost loop.
  uint32_t exit_count; ///< The edges that leave it.
} weir_simt_loop;

/// A place in the order: a block, a loop's latch, or the kernel's end.
struct weir_node {
  weir_block *block;    ///< NULL for a latch and for the end.
  weir_simt_loop *loop; ///< The innermost; headers and latches are in theirs.
  uint32_t position;
  uint32_t edge_count; ///< A header's back edges count for its latch.

  /// The immediate dominator or, for one of a loop's exits, that loop's header.
  weir_node *parent;
  weir_node *children, *next_sibling;
  bool is_loop_exit;
  /// Every lane that enters the parent, or the loop that this is an exit of, comes here.
  bool reconverges;
};

typedef WEIR_VECTOR(weir_node *) weir_node_vector;

typedef struct weir_schedule {
  weir_node_vector nodes; ///< The entry is first and the end last. Unreachable blocks have none.
  weir_id_map by_block;
} weir_schedule;

/// Reports irreducible or too deeply nested control flow and returns NULL. A loop whose header
/// names a merge block extends up to it, so that subgroup ops ahead of a break stay inside.
weir_schedule *weir_schedule_create(weir_arena *arena, const weir_op *kernel);
/// The same from the cache, for a pass that has not changed control flow.
extern const weir_analysis_def weir_schedule_analysis;

static inline weir_node *weir_node_of(const weir_schedule *schedule, const weir_block *block) {
  return block ? weir_id_map_get(&schedule->by_block, weir_block_id(block)) : NULL;
}

static inline weir_node *weir_defining_node(const weir_schedule *schedule,
                                            const weir_value *value) {
  return weir_node_of(schedule, weir_value_block(value));
}

static inline weir_node *weir_schedule_end(const weir_schedule *schedule) {
  return schedule->nodes.at[schedule->nodes.count - 1];
}

static inline bool weir_is_header(const weir_node *node) {
  return node->loop && node->loop->header == node;
}

/// NULL, which is no loop, contains everything.
static inline bool weir_is_in_loop(const weir_node *node, const weir_simt_loop *loop) {
  return !loop ||
         (node->position >= loop->header->position && node->position <= loop->latch->position);
}

static inline bool weir_is_defined_in(const weir_schedule *schedule, const weir_value *value,
                                      const weir_simt_loop *loop) {
  return weir_is_in_loop(weir_defining_node(schedule, value), loop);
}

/// Whether a loop ends between the value and its user.
static inline bool weir_outlives_loop(const weir_schedule *schedule, const weir_value *value,
                                      const weir_op *user) {
  return !weir_is_in_loop(weir_node_of(schedule, weir_op_block(user)),
                          weir_defining_node(schedule, value)->loop);
}

/// A block's successors; one, the end, if it returns; none for a latch or the end.
size_t weir_target_count(const weir_node *node);
weir_node *weir_node_target(const weir_schedule *schedule, const weir_node *node, size_t index);

/// The one edge into the loop and its one back edge. False if it has more of either.
bool weir_find_loop_edges(const weir_schedule *schedule, const weir_simt_loop *loop,
                          weir_edge **entry, weir_edge **back_edge);

static inline weir_values weir_passed_by(const weir_edge *edge) {
  return weir_op_successor(weir_edge_op(edge), weir_edge_index(edge)).args;
}

#endif
