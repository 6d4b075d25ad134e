// For the passes that take one function at a time.
#ifndef WEIR_PASSES_FUNCTIONS_H
#define WEIR_PASSES_FUNCTIONS_H

#include <weir/pass.h>

/// `arena` is emptied after each function.
typedef weir_status weir_function_step(weir_pass *pass, weir_arena *arena, weir_op *function);

/// Runs `step` on each outermost function with a body in the pass's root, itself included.
weir_status weir_run_on_functions(weir_pass *pass, weir_function_step *step);

#endif
