// strip-debuginfo: forgets where ops and block arguments came from.
#include <weir/internal/ir.h>
#include <weir/passes.h>

static void strip(weir_op *op) {
  const weir_location unknown = {0};
  weir_op_set_location(op, unknown);
  for (size_t i = 0; i < weir_op_region_count(op); i++) {
    weir_for_each_block (block, weir_op_region(op, i)) {
      weir_values args = weir_block_args(block);
      for (size_t j = 0; j < args.count; j++) weir_block_arg_set_location(args.at[j], unknown);
    }
  }
}

static weir_status run(weir_pass *pass) {
  strip(pass->root);
  weir_for_each_op_within (op, pass->root) strip(op);
  return WEIR_OK;
}

const weir_pass_def weir_strip_debuginfo_pass = {
    .name = "strip-debuginfo",
    .summary = "Makes every location unknown.",
    .run = run,
};
