// What the call graph needs of effects.c.
#ifndef WEIR_ANALYSIS_EFFECTS_H
#define WEIR_ANALYSIS_EFFECTS_H

#include <weir/analysis.h>

/// Those of the ops in the op's regions, with calls as `graph` knows them so far.
weir_effects weir_effects_within(const weir_call_graph *graph, const weir_op *op);

#endif
