// test-blunder: the slips of a pattern's author that the driver has to explain.
#include "planted_faults.h"
#include <signal.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/rewrite.h>

static weir_status stumble(weir_builder *b, const weir_match *m) {
  (void)b;
  if (weir_pass_bool(m->data, "crash")) raise(SIGSEGV);
  if (weir_pass_bool(m->data, "fail")) return weir_op_error(m->op, "is not wanted");
  weir_op_attr(m->op, "calee");
  weir_op_attr(m->op, "binding");
  return WEIR_NO_MATCH;
}

static const weir_patterns patterns =
    WEIR_PATTERNS({.root = &weir_spirv_function_call_op, .rewrite = stumble});

static weir_status run(weir_pass *pass) {
  return weir_apply_patterns(pass->root, &patterns, &(weir_greedy_options){.data = pass});
}

const weir_pass_def test_blunder_pass = {
    .name = "test-blunder",
    .summary = "At each call, misspells an attribute, fails or crashes.",
    .options = WEIR_OPTIONS({.name = "crash", .kind = WEIR_OPTION_BOOL},
                            {.name = "fail", .kind = WEIR_OPTION_BOOL}),
    .run = run,
};
