// Finds the functions that a pass runs on.
#include "functions.h"
#include <weir/internal/containers.h>

static weir_status run_within(weir_pass *pass, weir_arena *arena, weir_op *op,
                              weir_function_step *step) {
  if (weir_op_has_trait(op, WEIR_FUNCTION)) {
    weir_arena_reset(arena);
    return weir_op_body(op) ? step(pass, arena, op) : WEIR_OK;
  }
  for (size_t i = 0; i < weir_op_region_count(op); i++) {
    weir_for_each_block (block, weir_op_region(op, i)) {
      weir_for_each_op (inner, block) {
        if (run_within(pass, arena, inner, step) != WEIR_OK) return WEIR_FAILED;
      }
    }
  }
  return WEIR_OK;
}

weir_status weir_run_on_functions(weir_pass *pass, weir_function_step *step) {
  weir_arena *arena = weir_arena_create(pass->context);
  weir_status status = run_within(pass, arena, pass->root, step);
  weir_arena_destroy(arena);
  return status;
}
