// The CPU that code is for: LLVM's target machine, and what the kernel compiler is told of it.
#include "unit.h"

#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>

static const weir_location nowhere;

/// A word of the option `target`, for CPUs with one of LLVM's features.
typedef struct feature {
  const char *name, *word;
} feature;

// clang-format off
typedef struct feature_list { const feature *at; size_t count; } feature_list;
// clang-format on
#define FEATURES(...) WEIR_SLICE(feature, __VA_ARGS__)

typedef struct architecture {
  const char *name;     ///< LLVM's, for the back end.
  const char *baseline; ///< What Linux takes for granted, and LLVM's generic CPU lacks.
  const char
      *universal;       ///< A feature of every CPU that LLVM knows, and not of one that it doesn't.
  const char *examples; ///< Of such CPUs.
  const char *family;   ///< Unless the CPU has the feature of one of `families`.
  feature_list families, extras;
  const char *fma;        ///< The feature that fuses multiply-adds, or "" if every CPU can.
  bool fuses_any_product; ///< The back end asks only the sum whether it may be contracted.
  bool has_preserve_all;  ///< The calling convention, in every LLVM that Weir builds with.
} architecture;

static const architecture architectures[] = {
    {.name = "x86-64",
     .baseline = "+64bit", // Without it, an unknown CPU aborts the process.
     .universal = "cmov",
     .examples = "x86-64-v3 or znver3",
     .family = "sse4",
     .fma = "fma",
     .has_preserve_all = true,
     .families = FEATURES({"avx512bw", "avx512"}, {"avx", "avx2"}),
     .extras = FEATURES({"avx512vnni", "dot"}, {"avxvnni", "dot"}, {"avx512fp16", "f16"},
                        {"avx512bf16", "bf16"})},
    {.name = "aarch64",
     .universal = "neon",
     .examples = "cortex-a76 or neoverse-v2",
     .family = "neon",
     .extras = FEATURES({"dotprod", "dot"}, {"fullfp16", "f16"}, {"bf16", "bf16"}),
     .fma = "",
     .fuses_any_product = true,
     .has_preserve_all = true},
    {.name = "riscv64", .baseline = "+64bit,+m,+a,+f,+d,+c", .family = "neon"},
    {.name = "loongarch64", .baseline = "+64bit,+f,+d", .family = "neon"},
    {.family = "neon"},
};

static const architecture *architecture_of(LLVMTargetRef target) {
  const char *name = LLVMGetTargetName(target);
  if (strcmp(name, "arm64") == 0) name = "aarch64";
  const architecture *found = architectures;
  while (found->name && strcmp(found->name, name) != 0) found++;
  return found;
}

// ---- LLVM's registry belongs to the process, and no thread may look a target up while it grows

static void register_host(void) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
}

void weir_register_host(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_host);
}

// ---- What a CPU has

static LLVMValueRef define_probe(LLVMBuilderRef builder, LLVMModuleRef module, const char *cpu,
                                 const char *features) {
  LLVMContextRef llvm = LLVMGetModuleContext(module);
  LLVMValueRef function =
      LLVMAddFunction(module, "", LLVMFunctionType(LLVMVoidTypeInContext(llvm), NULL, 0, false));
  LLVMAddTargetDependentFunctionAttr(function, "target-cpu", cpu);
  LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", "generic");
  LLVMAddTargetDependentFunctionAttr(function, "target-features", features);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(llvm, function, ""));
  LLVMPositionBuilderBefore(builder, LLVMBuildRetVoid(builder));
  return function;
}

static const char *joined(weir_arena *arena, const char *first, const char *second) {
  if (!first || !second || !*first || !*second)
    return first && *first ? first : second ? second : "";
  return weir_arena_format(arena, "%s,%s", first, second);
}

/// LLVM's C API cannot list a CPU's features, but its inliner takes a function into another only if
/// that has all that it needs.
static bool has_feature(const weir_unit *unit, const char *cpu, const char *features,
                        const char *feature) {
  // Asking takes a millisecond, and the host's list says outright unless a later entry overrules
  // it.
  const char *listed = weir_arena_format(unit->arena, ",%s,", features);
  bool is_on = strstr(listed, weir_arena_format(unit->arena, ",+%s,", feature));
  bool is_off = strstr(listed, weir_arena_format(unit->arena, ",-%s,", feature));
  if (is_on != is_off && !unit->options.features) return is_on;

  const char *extended =
      joined(unit->arena, features, weir_arena_format(unit->arena, "+%s", feature));
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", unit->llvm);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->llvm);
  LLVMValueRef callee = define_probe(builder, module, cpu, extended);
  define_probe(builder, module, cpu, features);
  LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, NULL, 0, "");
  LLVMDisposeBuilder(builder);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, "inline", unit->machine, options);
  if (error) LLVMConsumeError(error);
  LLVMDisposePassBuilderOptions(options);
  bool is_inlined = !LLVMGetFirstUse(callee);
  LLVMDisposeModule(module);
  return is_inlined;
}

// ---- Machines

static const char *features_the_host_lacks(weir_unit *unit) {
  const char *lacking = "";
  for (const char *next = weir_unit_take_text(unit, LLVMGetHostCPUFeatures()); *next;) {
    int length = (int)strcspn(next, ",");
    if (*next == '-')
      lacking = joined(unit->arena, lacking, weir_arena_format(unit->arena, "%.*s", length, next));
    next += length + (next[length] == ',');
  }
  return lacking;
}

static weir_status set_machine(weir_unit *unit, LLVMTargetRef target, const char *triple,
                               const char *cpu, const char *features) {
  if (unit->machine) LLVMDisposeTargetMachine(unit->machine);
  // The next level only adds a scheduler after register allocation, which costs more than it gains.
  LLVMCodeGenOptLevel level =
      unit->skips_optimization ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess;
  unit->machine = LLVMCreateTargetMachine(target, triple, cpu, features, level, LLVMRelocPIC,
                                          LLVMCodeModelDefault);
  if (unit->machine) return WEIR_OK;
  return weir_error(unit->context, nowhere, "LLVM cannot set up the target '%s'", triple);
}

weir_status weir_create_target_machine(weir_unit *unit) {
  const weir_emit_options *options = &unit->options;
  weir_register_host();
  const char *triple =
      weir_unit_take_text(unit, options->triple ? LLVMNormalizeTargetTriple(options->triple)
                                                : LLVMGetDefaultTargetTriple());
  LLVMTargetRef target;
  char *complaint = NULL;
  bool is_unknown = LLVMGetTargetFromTriple(triple, &target, &complaint);
  LLVMDisposeMessage(complaint);
  if (is_unknown || !LLVMTargetHasAsmBackend(target))
    return weir_error(unit->context, nowhere, "LLVM has no code generator for the target '%s'",
                      triple);

  const architecture *arch = architecture_of(target);
  unit->fuses_any_product = arch->fuses_any_product;
  unit->has_preserve_all = arch->has_preserve_all;
  const char *cpu = options->cpu && *options->cpu ? options->cpu : "generic";
  const char *features = joined(unit->arena, arch->baseline, NULL);
  if (options->cpu ? strcmp(cpu, "native") == 0 : !options->triple) {
    cpu = weir_unit_take_text(unit, LLVMGetHostCPUName());
    features = weir_unit_take_text(unit, LLVMGetHostCPUFeatures());
  } else if (arch->universal && strcmp(cpu, "generic") != 0) {
    if (set_machine(unit, target, triple, "generic", "")) return WEIR_FAILED;
    if (!has_feature(unit, cpu, features, arch->universal))
      return weir_error(unit->context, nowhere, "'%s' is not an %s CPU that LLVM knows, such as %s",
                        cpu, arch->name, arch->examples);
  }
  if (unit->runs_here && options->cpu)
    features = joined(unit->arena, features, features_the_host_lacks(unit));
  return set_machine(unit, target, triple, cpu, joined(unit->arena, features, options->features));
}

static bool machine_has(weir_unit *unit, const char *feature) {
  const char *cpu = weir_unit_take_text(unit, LLVMGetTargetMachineCPU(unit->machine));
  const char *features =
      weir_unit_take_text(unit, LLVMGetTargetMachineFeatureString(unit->machine));
  return has_feature(unit, cpu, features, feature);
}

bool weir_has_fma(weir_unit *unit) {
  const char *feature = architecture_of(LLVMGetTargetMachineTarget(unit->machine))->fma;
  return feature && (!*feature || machine_has(unit, feature));
}

// ---- The description

typedef struct description {
  weir_arena *arena;
  const char *words;
} description;

static weir_status describe(weir_unit *unit, void *data) {
  if (weir_create_target_machine(unit)) return WEIR_FAILED;
  const architecture *arch = architecture_of(LLVMGetTargetMachineTarget(unit->machine));
  description *found = data;
  const char *words = NULL;
  for (size_t i = 0; !words && i < arch->families.count; i++)
    if (machine_has(unit, arch->families.at[i].name)) words = arch->families.at[i].word;
  if (!words) words = arch->family;
  for (size_t i = 0; i < arch->extras.count; i++)
    if (machine_has(unit, arch->extras.at[i].name))
      words = joined(found->arena, words, arch->extras.at[i].word);
  found->words = words;
  return WEIR_OK;
}

const char *weir_describe_target(weir_arena *arena, const weir_emit_options *options,
                                 bool runs_here) {
  weir_unit unit = {
      .context = weir_arena_context(arena), .options = *options, .runs_here = runs_here};
  description found = {.arena = arena};
  return weir_with_unit(&unit, describe, &found) ? NULL : found.words;
}
