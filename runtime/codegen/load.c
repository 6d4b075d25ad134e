// Links a kernel's object into this process with ORC. The object is the one that --emit=obj writes.
#include "host.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/internal/ir.h>
#include <weir/internal/jit.h>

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

// ---- Debuggers and profilers

static bool has_debug_info(weir_object object) {
  static const char section[] = ".debug_info";
  return memmem(object.bytes.at, object.bytes.count, section, sizeof section);
}

/// Tells gdb of each object. With JITDUMPDIR it also writes there what `perf inject` reads.
static LLVMOrcObjectLayerRef create_watched_layer(void *data, LLVMOrcExecutionSessionRef session,
                                                  const char *triple) {
  (void)data, (void)triple;
  LLVMOrcObjectLayerRef layer =
      LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session);
  LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer,
                                                          LLVMCreateGDBRegistrationListener());
  LLVMJITEventListenerRef perf =
      secure_getenv("JITDUMPDIR") ? LLVMCreatePerfJITEventListener() : NULL;
  if (perf) LLVMOrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer, perf);
  return layer;
}

// ---- Loading

static LLVMErrorRef link_object(weir_kernel *kernel, weir_object object) {
  weir_register_host();
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  if (has_debug_info(object))
    LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_watched_layer, NULL);
  LLVMErrorRef error = LLVMOrcCreateLLJIT(&kernel->jit, builder);
  if (error) return error;
  LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(kernel->jit),
                                          note_link_error, kernel);
  LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(kernel->jit);
  LLVMOrcJITDylibAddGenerator(library,
                              LLVMOrcCreateCustomCAPIDefinitionGenerator(resolve, NULL, NULL));
  error = LLVMOrcLLJITAddObjectFile(kernel->jit, library,
                                    LLVMCreateMemoryBufferWithMemoryRangeCopy(
                                        object.bytes.at, object.bytes.count, object.symbol));
  LLVMOrcExecutorAddress address = 0;
  if (!error) error = LLVMOrcLLJITLookup(kernel->jit, &address, object.symbol);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  kernel->descriptor = (const weir_kernel_descriptor *)(uintptr_t)address;
  return error;
}

weir_kernel *weir_load_object(weir_context *ctx, weir_object object) {
  weir_kernel *kernel = calloc(1, sizeof *kernel); // It outlives the context and its arenas.
  if (!kernel) weir_out_of_memory(ctx);
  LLVMErrorRef error = link_object(kernel, object);
  if (!error) return kernel;
  note_link_error(kernel, error);
  char reason[sizeof kernel->link_error];
  memcpy(reason, kernel->link_error, sizeof reason);
  weir_kernel_destroy(kernel);
  weir_error(ctx, (weir_location){0}, "cannot link the kernel: %s", reason);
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
