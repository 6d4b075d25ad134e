// Analyses of control flow, values and symbols, for any dialect. Dominance is in <weir/ir.h>.
//
// Each has three forms. weir_NAME_compute() describes the IR as it is now, in an arena.
// weir_pass_NAME() does so only if the pipeline has no result yet: see weir_pass_analysis(). And
// weir_NAME_analysis is what a pass gives to weir_pass_preserve(). None recurses on control flow.
#ifndef WEIR_ANALYSIS_H
#define WEIR_ANALYSIS_H

#include <weir/effects.h>
#include <weir/pass.h>

WEIR_BEGIN_DECLS

// clang-format off
typedef struct weir_ops { weir_op *const *at; size_t count; } weir_ops;
// clang-format on

WEIR_API const weir_analysis_def weir_dominance_analysis, weir_post_dominance_analysis,
    weir_loops_analysis, weir_liveness_analysis, weir_symbol_uses_analysis,
    weir_call_graph_analysis;

// ---- Dominance and post-dominance

/// Dominance with every branch reversed, for the queries about blocks in <weir/ir.h>. It covers all
/// blocks. Exits have no immediate post-dominator, and an endless loop counts as having one exit.
WEIR_API const weir_dominance *weir_post_dominance_compute(weir_arena *arena,
                                                           const weir_region *region);
WEIR_API const weir_dominance *weir_pass_dominance(weir_pass *pass, const weir_region *region);
WEIR_API const weir_dominance *weir_pass_post_dominance(weir_pass *pass, const weir_region *region);

// ---- Loops that are made of branches. For loops that are ops, see <weir/control_flow.h>.

/// A header, and the blocks that reach a branch back to it without passing it.
typedef struct weir_natural_loop {
  weir_block *header;
  const struct weir_natural_loop *parent;
  size_t depth; ///< 1 for an outermost loop.
  /// With those of inner loops. The header is first, and each comes after its dominators.
  weir_blocks blocks;
  weir_blocks latches;  ///< Those that branch to the header.
  weir_block *entering; ///< The block outside that branches to the header, if there is only one.
} weir_natural_loop;

typedef struct weir_loop_forest weir_loop_forest;

// clang-format off
typedef struct weir_natural_loops { const weir_natural_loop *const *at; size_t count; } weir_natural_loops;
// clang-format on

WEIR_API const weir_loop_forest *weir_loops_compute(weir_arena *arena, const weir_region *region);
WEIR_API const weir_loop_forest *weir_pass_loops(weir_pass *pass, const weir_region *region);
/// Each loop comes ahead of those around it.
WEIR_API weir_natural_loops weir_loops_inner_first(const weir_loop_forest *forest);
/// False if some cycle has several entries. Such a cycle is no loop.
WEIR_API bool weir_loops_are_reducible(const weir_loop_forest *forest);
/// NULL outside loops, and for an unreachable block.
WEIR_API const weir_natural_loop *weir_innermost_loop(const weir_loop_forest *forest,
                                                      const weir_block *block);
WEIR_API bool weir_block_is_in_loop(const weir_loop_forest *forest, const weir_block *block,
                                    const weir_natural_loop *loop);
/// The blocks outside the loop that it branches to, each once.
WEIR_API weir_blocks weir_loop_exits(weir_arena *arena, const weir_loop_forest *forest,
                                     const weir_natural_loop *loop);

// ---- Liveness of the values that a region's own blocks define. A use within a nested region
// counts as one by the op that holds it. Time and memory follow the total size of the sets.

typedef struct weir_liveness weir_liveness;

WEIR_API const weir_liveness *weir_liveness_compute(weir_arena *arena, const weir_region *region);
WEIR_API const weir_liveness *weir_pass_liveness(weir_pass *pass, const weir_region *region);
/// In the order of their definitions. A block's own arguments are not live on entry to it, and what
/// a branch passes is live after it only if something else needs it.
WEIR_API weir_values weir_live_in(const weir_liveness *liveness, const weir_block *block);
WEIR_API weir_values weir_live_out(const weir_liveness *liveness, const weir_block *block);
/// Whether the value is defined by then and may still be used after `op`, an op of the region.
WEIR_API bool weir_is_live_after(const weir_liveness *liveness, const weir_value *value,
                                 const weir_op *op);

// ---- Symbol uses within an op

typedef struct weir_symbol_uses weir_symbol_uses;

WEIR_API const weir_symbol_uses *weir_symbol_uses_compute(weir_arena *arena, weir_op *root);
WEIR_API const weir_symbol_uses *weir_pass_symbol_uses(weir_pass *pass, weir_op *root);
/// The ops whose attributes or types name `symbol`, each once, in the order of the text.
WEIR_API weir_ops weir_symbol_users(const weir_symbol_uses *uses, const weir_op *symbol);

// ---- The call graph of the WEIR_FUNCTION ops within an op

typedef struct weir_call_node {
  weir_op *function;
  weir_ops calls;   ///< In its body, whether or not their callee is known.
  weir_ops callers; ///< The calls to it.
  /// The same for functions that call each other, and otherwise less for a callee than its caller.
  size_t component;
  bool is_recursive;
  /// Of its body and all that it calls. Recursion counts as WEIR_EFFECT_OTHER, as it may not end.
  weir_effects effects;
} weir_call_node;

typedef struct weir_call_graph weir_call_graph;

// clang-format off
typedef struct weir_call_nodes { const weir_call_node *const *at; size_t count; } weir_call_nodes;
// clang-format on

WEIR_API const weir_call_graph *weir_call_graph_compute(weir_arena *arena, weir_op *root);
WEIR_API const weir_call_graph *weir_pass_call_graph(weir_pass *pass, weir_op *root);
/// Sorted by component.
WEIR_API weir_call_nodes weir_callees_first(const weir_call_graph *graph);
/// NULL for an op that is not in the graph, and for NULL.
WEIR_API const weir_call_node *weir_call_node_of(const weir_call_graph *graph,
                                                 const weir_op *function);
/// Like weir_op_effects(), but a call has only the effects of its callee.
WEIR_API weir_effects weir_effects_through_calls(const weir_call_graph *graph, const weir_op *op);

WEIR_END_DECLS
#endif
