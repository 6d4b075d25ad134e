// Target machines: the host's, or one for a triple and a CPU.
#include "unit.h"

#include <llvm-c/Target.h>
#include <pthread.h>

static void register_native_target(void) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
}

static void register_all_targets(void) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
}

/// LLVM's registry belongs to the process, and may be filled by only one thread, only once.
static void register_targets(bool all) {
  static pthread_once_t native_once = PTHREAD_ONCE_INIT, all_once = PTHREAD_ONCE_INIT;
  pthread_once(&native_once, register_native_target);
  if (all) pthread_once(&all_once, register_all_targets);
}

typedef struct processor {
  const char *cpu, *features;
} processor;

static const char *features_the_host_lacks(weir_unit *unit) {
  weir_text_buffer lacking = {.arena = unit->arena};
  for (const char *next = weir_unit_take_text(unit, LLVMGetHostCPUFeatures()); *next;) {
    size_t length = strcspn(next, ",");
    if (*next == '-')
      weir_append_format(&lacking, "%s%.*s", lacking.count ? "," : "", (int)length, next);
    next += length + (next[length] == ',');
  }
  return lacking.count ? lacking.at : "";
}

static processor choose_processor(weir_unit *unit) {
  const weir_emit_options *options = &unit->options;
  processor chosen = {options->cpu ? options->cpu : "generic", ""};
  if (options->cpu ? strcmp(options->cpu, "native") == 0 : !options->triple) {
    chosen.cpu = weir_unit_take_text(unit, LLVMGetHostCPUName());
    chosen.features = weir_unit_take_text(unit, LLVMGetHostCPUFeatures());
  } else if (unit->runs_here) {
    chosen.features = features_the_host_lacks(unit);
  }
  if (options->features)
    chosen.features = weir_arena_format(unit->arena, "%s%s%s", chosen.features,
                                        *chosen.features ? "," : "", options->features);
  return chosen;
}

/// llvm::X86::parseArchX86(), which gives 0 for a name that it does not know. LLVM's C API cannot
/// test a CPU's name, and its x86-64 back end aborts on a wrong one. NULL if this LLVM lacks it.
__attribute__((weak)) int
weir_llvm_find_x86_cpu(weir_string name,
                       bool only_64_bit) __asm__("_ZN4llvm3X8612parseArchX86ENS_9StringRefEb");

static weir_status check_cpu(const weir_unit *unit, LLVMTargetRef target) {
  const char *cpu = unit->options.cpu;
  if (!cpu || !*cpu || strcmp(cpu, "native") == 0 || strcmp(cpu, "generic") == 0) return WEIR_OK;
  if (strcmp(LLVMGetTargetName(target), "x86-64") != 0 || !weir_llvm_find_x86_cpu ||
      weir_llvm_find_x86_cpu(weir_str(cpu), true))
    return WEIR_OK;
  return weir_error(unit->context, (weir_location){0},
                    "'%s' is not an x86-64 CPU that LLVM knows, such as x86-64-v3 or znver3", cpu);
}

weir_status weir_create_target_machine(weir_unit *unit) {
  const char *given = unit->options.triple;
  register_targets(given != NULL);
  const char *triple = weir_unit_take_text(unit, given ? LLVMNormalizeTargetTriple(given)
                                                       : LLVMGetDefaultTargetTriple());
  LLVMTargetRef target;
  char *complaint = NULL;
  bool is_unknown = LLVMGetTargetFromTriple(triple, &target, &complaint);
  LLVMDisposeMessage(complaint);
  if (is_unknown || !LLVMTargetHasAsmBackend(target))
    return weir_error(unit->context, (weir_location){0},
                      "LLVM has no code generator for the target '%s'", triple);
  processor chosen = choose_processor(unit);
  if (check_cpu(unit, target)) return WEIR_FAILED;
  LLVMCodeGenOptLevel level =
      unit->is_too_large_to_optimize ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault;
  unit->machine = LLVMCreateTargetMachine(target, triple, chosen.cpu, chosen.features, level,
                                          LLVMRelocPIC, LLVMCodeModelDefault);
  if (unit->machine) return WEIR_OK;
  return weir_error(unit->context, (weir_location){0}, "LLVM cannot set up the target '%s'",
                    triple);
}
