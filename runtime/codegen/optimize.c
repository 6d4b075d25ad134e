// What LLVM does to kernels before it generates their code.
//
// They are vectorized already, and compile time counts, so this is far less than -O2.
#include "unit.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const char pipeline[] = "always-inline,globaldce,function("
                               "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                               "loop-mssa(loop-rotate,licm),early-cse<memssa>,"
                               "instcombine<no-verify-fixpoint>,simplifycfg,adce)";

typedef struct optimization {
  const weir_unit *unit;
  LLVMErrorRef error;
} optimization;

static void *run_passes(void *data) {
  optimization *job = data;
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  const char *passes = job->unit->is_too_large_to_optimize ? "always-inline,globaldce" : pipeline;
  job->error = LLVMRunPasses(job->unit->module, passes, job->unit->machine, options);
  LLVMDisposePassBuilderOptions(options);
  return NULL;
}

weir_status weir_optimize_kernels(weir_unit *unit) {
  optimization job = {.unit = unit};
  if (weir_call_on_deep_stack(unit, run_passes, &job)) return WEIR_FAILED;
  return weir_unit_check(unit, "cannot optimise", job.error);
}
