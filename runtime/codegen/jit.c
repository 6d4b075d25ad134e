// Links a kernel's object into this process with ORC. The object is the one that --emit=obj writes.
#include "unit.h"

#include <llvm-c/LLJIT.h>
#include <stdio.h>
#include <stdlib.h>

struct weir_kernel {
  LLVMOrcLLJITRef jit;
  const weir_kernel_descriptor *descriptor;
  char link_error[256];
};

static void note_link_error(void *data, LLVMErrorRef error) {
  weir_kernel *kernel = data;
  char *message = LLVMGetErrorMessage(error);
  if (!*kernel->link_error) snprintf(kernel->link_error, sizeof kernel->link_error, "%s", message);
  LLVMDisposeErrorMessage(message);
}

static LLVMErrorRef define_host_function(LLVMOrcJITDylibRef library,
                                         LLVMOrcSymbolStringPoolEntryRef symbol) {
  const char *name = LLVMOrcSymbolStringPoolEntryStr(symbol);
  weir_host_function *function = weir_find_host_function(name);
  if (!function) {
    char message[160];
    snprintf(message, sizeof message, "the code needs '%.100s', which kernels may not call", name);
    return LLVMCreateStringError(message);
  }
  LLVMOrcRetainSymbolStringPoolEntry(symbol);
  LLVMOrcCSymbolMapPair definition = {
      symbol, {(uintptr_t)function, {LLVMJITSymbolGenericFlagsExported, 0}}};
  LLVMOrcMaterializationUnitRef unit = LLVMOrcAbsoluteSymbols(&definition, 1);
  LLVMErrorRef error = LLVMOrcJITDylibDefine(library, unit);
  if (error) LLVMOrcDisposeMaterializationUnit(unit);
  return error;
}

/// Answers for every symbol that the object lacks, so that the search never reaches the process's.
static LLVMErrorRef resolve(LLVMOrcDefinitionGeneratorRef generator, void *data,
                            LLVMOrcLookupStateRef *state, LLVMOrcLookupKind kind,
                            LLVMOrcJITDylibRef library, LLVMOrcJITDylibLookupFlags flags,
                            LLVMOrcCLookupSet symbols, size_t count) {
  (void)generator, (void)data, (void)state, (void)kind, (void)flags;
  LLVMErrorRef error = NULL;
  for (size_t i = 0; i < count && !error; i++)
    error = define_host_function(library, symbols[i].Name);
  return error;
}

static LLVMErrorRef link_object(weir_unit *unit, weir_kernel *kernel) {
  // Handing over the target machine saves detecting the host again.
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(
      builder, LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(unit->machine));
  unit->machine = NULL;
  LLVMErrorRef error = LLVMOrcCreateLLJIT(&kernel->jit, builder);
  if (error) return error;
  LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(kernel->jit),
                                          note_link_error, kernel);
  LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(kernel->jit);
  LLVMOrcJITDylibAddGenerator(library,
                              LLVMOrcCreateCustomCAPIDefinitionGenerator(resolve, NULL, NULL));
  error = LLVMOrcLLJITAddObjectFile(kernel->jit, library, unit->code);
  unit->code = NULL;
  LLVMOrcExecutorAddress address = 0;
  if (!error) error = LLVMOrcLLJITLookup(kernel->jit, &address, unit->symbols[0]);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  kernel->descriptor = (const weir_kernel_descriptor *)(uintptr_t)address;
  return error;
}

static weir_status load(weir_unit *unit, void *data) {
  weir_kernel *kernel = data;
  if (!kernel) return weir_error(unit->context, (weir_location){0}, "out of memory");
  if (weir_unit_translate(unit) || weir_unit_generate(unit, LLVMObjectFile)) return WEIR_FAILED;
  LLVMErrorRef error = link_object(unit, kernel);
  snprintf(unit->llvm_error, sizeof unit->llvm_error, "%s", kernel->link_error);
  return weir_unit_check(unit, "cannot link the kernel", error);
}

weir_kernel *weir_load_kernel(const weir_op *module, const weir_lowered_kernel *lowered,
                              const char *cpu) {
  weir_kernel *kernel = calloc(1, sizeof *kernel); // It outlives the context and its arenas.
  weir_unit unit = {
      .root = module, .options = {.cpu = cpu}, .runs_here = true, .kernels = {lowered, 1}};
  if (weir_with_unit(&unit, load, kernel) == WEIR_OK) return kernel;
  weir_kernel_destroy(kernel);
  return NULL;
}

const weir_kernel_descriptor *weir_kernel_descriptor_of(const weir_kernel *kernel) {
  return kernel->descriptor;
}

void weir_kernel_destroy(weir_kernel *kernel) {
  LLVMErrorRef error = kernel && kernel->jit ? LLVMOrcDisposeLLJIT(kernel->jit) : NULL;
  if (error) LLVMConsumeError(error);
  free(kernel);
}
