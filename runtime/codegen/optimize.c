// What LLVM does to kernels before it generates their code.
//
// They are vectorized already, and compile time counts, so this is far less than -O2.
#include "unit.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const char pipeline[] = "always-inline,globaldce,function("
                               "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                               "loop-mssa(loop-rotate,licm),early-cse<memssa>,"
                               "instcombine<no-verify-fixpoint>,simplifycfg,adce)";

weir_status weir_optimize_kernels(weir_unit *unit) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(unit->module, pipeline, unit->machine, options);
  LLVMDisposePassBuilderOptions(options);
  return weir_unit_check(unit, "cannot optimise", error);
}
