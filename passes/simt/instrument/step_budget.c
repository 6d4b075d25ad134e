// The simt-step-budget pass. A step is an arrival at the head of any loop; an invocation that has
// none left records that and returns.
#include "report.h"
#include <weir/analysis.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

/// Every cycle, reducible or not, has an edge that goes back in reverse post-order.
static weir_block_vector find_headers(weir_pass *pass) {
  weir_blocks order =
      weir_dominance_order(weir_pass_dominance(pass, weir_op_region(pass->root, 0)));
  weir_block_vector headers = {0};
  weir_map later = {0};
  for (size_t i = order.count; i-- > 0;) {
    weir_map_put(pass->arena, &later, WEIR_KEY(order.at[i]), order.at[i]);
    weir_for_each_edge (edge, order.at[i]) {
      if (!weir_map_get(&later, WEIR_KEY(weir_op_block(weir_edge_op(edge))))) continue;
      weir_push(pass->arena, &headers, order.at[i]);
      break;
    }
  }
  return headers;
}

typedef struct budget {
  weir_reporter reporter;
  weir_ssa *ssa;
  weir_variable *taken;
  int64_t steps;
} budget;

static void build_stop(weir_builder *b, budget *limit) {
  uint32_t site = weir_reporter_add_site(&limit->reporter, "loop", b->location, weir_str(""));
  weir_event_values event = {.site = weir_llvm_constant_int(b, weir_int_type(b, 32), site)};
  weir_reporter_record(b, &limit->reporter, offsetof(weir_simt_report, out_of_steps), event);
  weir_simt_return(b);
}

static weir_status count_steps(budget *limit, weir_block *header) {
  weir_op *jump = weir_simt_empty_header(header);
  weir_successor onward = weir_op_successor(jump, 0);
  weir_block *stop = weir_block_create(weir_block_region(header), onward.block);
  weir_builder b = weir_builder_before(jump);
  const weir_type *i64 = weir_integer_type(b.context, 64);
  weir_value *taken = weir_ssa_read(limit->ssa, limit->taken, header);
  weir_ssa_write(limit->ssa, limit->taken, header,
                 weir_llvm_add(&b, taken, weir_llvm_constant_int(&b, i64, 1)));
  weir_value *may_go_on =
      weir_llvm_icmp(&b, WEIR_LLVM_ULT, taken, weir_llvm_constant_int(&b, i64, limit->steps));
  weir_op *test = weir_llvm_cond_br(&b, may_go_on, onward, (weir_successor){.block = stop});
  if (b.status) return b.status;
  weir_op_set_reference(test, WEIR_LLVM_MERGE, weir_op_reference(jump, WEIR_LLVM_MERGE));
  weir_op_set_reference(test, WEIR_LLVM_CONTINUE, weir_op_reference(jump, WEIR_LLVM_CONTINUE));
  weir_builder_move_to_end(&b, stop);
  build_stop(&b, limit);
  return weir_erase(&b, jump);
}

static weir_status run(weir_pass *pass) {
  budget limit = {.steps = weir_pass_int(pass, "steps")};
  if (limit.steps < 0) return weir_op_error(pass->root, "cannot have a negative number of steps");
  if (limit.steps == 0) return WEIR_OK;
  weir_reporter_open(&limit.reporter, pass);
  weir_block_vector headers = find_headers(pass);
  limit.ssa = weir_llvm_ssa_create(pass->arena, weir_op_region(pass->root, 0));
  limit.taken = weir_ssa_variable(limit.ssa, weir_integer_type(pass->context, 64),
                                  weir_op_location(pass->root));
  while (headers.count)
    if (count_steps(&limit, weir_pop(&headers))) return WEIR_FAILED;
  if (weir_ssa_finish(limit.ssa)) return WEIR_FAILED;
  weir_reporter_close(&limit.reporter);
  return WEIR_OK;
}

const weir_pass_def weir_simt_step_budget_pass = {
    .name = "simt-step-budget",
    .summary = "Stops each invocation that loops too long, and has the kernel record that.",
    .options = WEIR_OPTIONS(
        {.name = "steps",
         .kind = WEIR_OPTION_INT,
         .summary = "The loop iterations that an invocation may start; 0 for no limit."}),
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect),
    .run = run,
};
