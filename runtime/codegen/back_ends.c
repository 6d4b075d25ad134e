// LLVM's back ends for other CPUs. They stand apart so that a static link for the JIT leaves them
// out.
#include "host.h"

#include <llvm-c/Target.h>
#include <pthread.h>

static void register_all(void) {
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
}

void weir_register_back_ends(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  weir_register_host();
  pthread_once(&once, register_all);
}
