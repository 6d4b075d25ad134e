// The order in which lanes that run together go through a kernel's blocks, and where they wait for
// each other.
//
// The order is topological, apart from back edges, and keeps together each loop and all that a
// block dominates. Lanes that branch differently wait at their targets, and control always goes on
// to the earliest place where any may be waiting. Branches that all lanes take alike stay branches.
// This is the partial linearization of Moll and Hack (PLDI 2018), with one queue of waiting places
// for the whole kernel in place of a set for each block.
#ifndef WEIR_SIMT_SCHEDULE_H
#define WEIR_SIMT_SCHEDULE_H

#include <weir/internal/ir.h>

enum { WEIR_MAX_LOOP_DEPTH = 256 };

typedef struct weir_stop weir_stop;
typedef struct weir_loop weir_loop;

struct weir_loop {
  weir_loop *parent;
  weir_stop *header;
  weir_stop *latch;     ///< Comes after the body, and takes the back edges.
  weir_stop *followers; ///< What the body dominates outside the loop.
  unsigned depth;       ///< 1 for an outermost loop.
  bool is_divergent;    ///< Lanes may leave it at different times.
};

/// A place in the order: a block, a loop's latch, or the kernel's end.
struct weir_stop {
  weir_block *block; ///< NULL for a latch and for the end.
  weir_loop *loop;   ///< The innermost; headers and latches are in theirs.
  uint32_t position;
  uint32_t edge_count; ///< A header's back edges count for its latch.

  /// The immediate dominator or, if that is in a loop which this stop follows, that loop's header.
  weir_stop *owner;
  weir_stop *children, *next_sibling;
  bool follows_loop;
  /// Every lane that enters the owner, or the loop that this follows, comes here.
  bool reconverges;

  bool diverges;      ///< Lanes may disagree about its branch.
  bool has_waiters;   ///< Lanes may wait here while others are elsewhere.
  weir_stop *pending; ///< The next place where lanes may be waiting while this one runs.
  weir_stop *bypass;  ///< Where to go if no lane is here; NULL if some always is.
  bool is_queued;
};

typedef WEIR_VECTOR(weir_stop *) weir_stop_vector;

typedef struct weir_schedule {
  weir_arena *arena;
  weir_stop_vector stops; ///< The entry is first and the end last. Unreachable blocks have none.
  weir_id_map stops_by_block;
  weir_stop_vector queue;
} weir_schedule;

/// Reports irreducible or too deeply nested control flow and returns NULL. A loop whose header
/// names a merge block extends up to it, so that subgroup ops ahead of a break stay inside.
weir_schedule *weir_schedule_create(weir_arena *arena, const weir_op *kernel);

static inline weir_stop *weir_stop_of(const weir_schedule *schedule, const weir_block *block) {
  return block ? weir_id_map_get(&schedule->stops_by_block, weir_block_id(block)) : NULL;
}

static inline weir_stop *weir_schedule_end(const weir_schedule *schedule) {
  return schedule->stops.at[schedule->stops.count - 1];
}

static inline bool weir_is_header(const weir_stop *stop) {
  return stop->loop && stop->loop->header == stop;
}

/// NULL, which is no loop, contains everything.
static inline bool weir_loop_contains(const weir_loop *loop, const weir_stop *stop) {
  return !loop ||
         (stop->position >= loop->header->position && stop->position <= loop->latch->position);
}

/// A block's successors; one, the end, if it returns; none for a latch or the end.
size_t weir_target_count(const weir_stop *stop);
weir_stop *weir_stop_target(const weir_schedule *schedule, const weir_stop *stop, size_t index);

// ---- Finding where lanes wait. Sweep over the stops in order until nothing changes.

/// Forgets all divergence.
void weir_schedule_reset(weir_schedule *schedule);
void weir_sweep_enter(weir_schedule *schedule, weir_stop *stop);
/// Returns whether a loop has turned out to be divergent.
bool weir_sweep_leave(weir_schedule *schedule, weir_stop *stop);

/// Whether a divergent loop ends between the two, so that lanes bring values from different turns.
bool weir_leaves_divergent_loop(const weir_stop *from, const weir_stop *to);

#endif
