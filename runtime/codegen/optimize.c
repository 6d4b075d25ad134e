// What LLVM does to kernels before it generates their code.
//
// They are vectorized already, and compile time counts, so this is far less than -O2.
#include "unit.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const char pipeline[] = "always-inline,globaldce,function("
                               "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                               "loop-mssa(loop-rotate,licm),early-cse<memssa>,"
                               "instcombine<no-verify-fixpoint>,simplifycfg,adce)";

static void *run_passes(void *data) {
  const weir_unit *unit = data;
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  const char *passes = unit->is_too_large_to_optimize ? "always-inline,globaldce" : pipeline;
  LLVMErrorRef error = LLVMRunPasses(unit->module, passes, unit->machine, options);
  LLVMDisposePassBuilderOptions(options);
  return error;
}

weir_status weir_optimize_kernels(weir_unit *unit) {
  void *error;
  if (weir_call_on_deep_stack(unit, run_passes, unit, &error)) return WEIR_FAILED;
  return weir_unit_check(unit, "cannot optimise", error);
}
