// Takes a module through LLVM: export, descriptors, optimisation and code generation.
//
// A module with kernels is sealed. Its own names are replaced, only the descriptors are visible
// from outside, and it may refer to nothing outside but the functions of host_symbols.c.
#include "unit.h"

#include <stdio.h>
#include <weir/internal/debug_info.h>
#include <weir/llvm_export.h>

static const weir_location nowhere;

const char *weir_unit_take_text(weir_unit *unit, char *text) {
  LLVMDisposeMessage(unit->text);
  unit->text = text; // Freed later, since copying it may unwind.
  return weir_arena_format(unit->arena, "%s", text);
}

weir_status weir_unit_check(weir_unit *unit, const char *what, LLVMErrorRef error) {
  if (!error) return WEIR_OK;
  char *message = LLVMGetErrorMessage(error);
  if (!*unit->llvm_error) snprintf(unit->llvm_error, sizeof unit->llvm_error, "%s", message);
  LLVMDisposeErrorMessage(message);
  return weir_error(unit->context, nowhere, "%s: %s", what, unit->llvm_error);
}

/// Without a handler LLVM would exit. This only takes note, as nothing may unwind through LLVM.
static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *data) {
  weir_unit *unit = data;
  LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
  if ((severity != LLVMDSError && severity != LLVMDSWarning) || *unit->llvm_error) return;
  char *message = LLVMGetDiagInfoDescription(diagnostic);
  if (severity == LLVMDSError || weir_is_stack_size_warning(message))
    snprintf(unit->llvm_error, sizeof unit->llvm_error, "%s", message);
  LLVMDisposeMessage(message);
}

typedef struct sealed_names {
  weir_arena *arena;
  weir_map entries; ///< From a kernel's function to its name.
  size_t others;
} sealed_names;

static bool is_defined(const weir_op *symbol) {
  return weir_op_body(symbol) || weir_op_attr(symbol, "global_type");
}

static const char *sealed_name(const weir_op *symbol, void *data) {
  sealed_names *names = data;
  const char *entry = weir_map_get(&names->entries, WEIR_KEY(symbol));
  if (entry || !is_defined(symbol)) return entry;
  return weir_arena_format(names->arena, "weir.local.%zu", names->others++);
}

static weir_status seal_symbol(const weir_unit *unit, LLVMValueRef symbol) {
  if (!LLVMIsDeclaration(symbol)) {
    LLVMSetLinkage(symbol, LLVMInternalLinkage);
    if (LLVMIsAFunction(symbol)) weir_watch_stack_size(unit, symbol);
    return WEIR_OK;
  }
  if (!LLVMIsAFunction(symbol))
    return weir_error(unit->context, nowhere, "a kernel cannot use a variable from outside");
  size_t length;
  const char *name = LLVMGetValueName2(symbol, &length);
  if (LLVMGetIntrinsicID(symbol) || weir_find_host_function(name)) return WEIR_OK;
  const weir_attr *quoted = weir_string_attr(unit->context, (weir_string){name, length});
  return weir_error(unit->context, nowhere, "a kernel cannot call the outside function %s",
                    weir_attr_text(quoted));
}

static weir_status seal(weir_unit *unit, const sealed_names *names) {
  for (LLVMValueRef each = LLVMGetFirstFunction(unit->module); each;
       each = LLVMGetNextFunction(each))
    if (seal_symbol(unit, each)) return WEIR_FAILED;
  for (LLVMValueRef each = LLVMGetFirstGlobal(unit->module); each; each = LLVMGetNextGlobal(each))
    if (seal_symbol(unit, each)) return WEIR_FAILED;
  for (size_t i = 0; i < unit->kernels.count; i++) {
    const char *name = weir_map_get(&names->entries, WEIR_KEY(unit->kernels.at[i].function));
    if (weir_define_descriptor(unit, i, LLVMGetNamedFunction(unit->module, name)))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

static const char *data_layout(weir_unit *unit) {
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(unit->machine);
  char *text = LLVMCopyStringRepOfTargetData(layout);
  LLVMDisposeTargetData(layout);
  return weir_unit_take_text(unit, text);
}

static weir_status describe_alone(weir_unit *unit, const weir_llvm_export_options *options) {
  unit->module = LLVMModuleCreateWithNameInContext("", unit->llvm);
  LLVMSetTarget(unit->module, options->triple);
  LLVMSetDataLayout(unit->module, options->data_layout);
  return weir_define_descriptor(unit, 0, LLVMConstNull(LLVMPointerTypeInContext(unit->llvm, 0)));
}

/// A profile shows this name, and in most programs every kernel is called main.
static const char *entry_name(const weir_unit *unit, size_t index) {
  weir_location location = weir_op_location(unit->kernels.at[index].function);
  const char *file =
      weir_scope_of(location) ? weir_location_position(unit->context, location).file.at : "";
  if (strrchr(file, '/')) file = strrchr(file, '/') + 1;
  return weir_arena_format(unit->arena, "%s.%s", unit->symbols[index], *file ? file : "entry");
}

weir_status weir_unit_translate(weir_unit *unit) {
  bool only_translates = !unit->kernels.count && unit->options.format == WEIR_EMIT_LLVM;
  if (!only_translates && weir_measure_functions(unit)) return WEIR_FAILED;
  if (weir_create_target_machine(unit)) return WEIR_FAILED;
  weir_name_kernels(unit);
  sealed_names names = {.arena = unit->arena};
  for (size_t i = 0; i < unit->kernels.count; i++)
    weir_map_put(unit->arena, &names.entries, WEIR_KEY(unit->kernels.at[i].function),
                 entry_name(unit, i));
  weir_llvm_export_options options = {.rename = unit->kernels.count ? sealed_name : NULL,
                                      .data = &names};
  options.triple = weir_unit_take_text(unit, LLVMGetTargetMachineTriple(unit->machine));
  options.data_layout = data_layout(unit);

  if (unit->only_describes) return describe_alone(unit, &options);
  unit->module = weir_llvm_export(unit->root, unit->llvm, &options);
  if (!unit->module) return WEIR_FAILED;
  if (!unit->kernels.count) return WEIR_OK;
  return seal(unit, &names) == WEIR_OK ? weir_optimize_kernels(unit) : WEIR_FAILED;
}

typedef struct generation {
  weir_unit *unit;
  LLVMCodeGenFileType type;
  char *complaint;
} generation;

static void *generate(void *data) {
  generation *job = data;
  weir_unit *unit = job->unit;
  weir_cut_long_blocks(unit);
  LLVMTargetMachineEmitToMemoryBuffer(unit->machine, unit->module, job->type, &job->complaint,
                                      &unit->code);
  return NULL;
}

weir_status weir_unit_generate(weir_unit *unit, LLVMCodeGenFileType type) {
  generation job = {.unit = unit, .type = type};
  if (weir_call_on_deep_stack(unit, generate, &job)) return WEIR_FAILED;
  if (!job.complaint && !*unit->llvm_error) return WEIR_OK;
  return weir_error(unit->context, nowhere, "LLVM cannot generate the code: %s",
                    job.complaint ? weir_unit_take_text(unit, job.complaint) : unit->llvm_error);
}

typedef struct unit_call {
  weir_unit *unit;
  weir_status (*body)(weir_unit *unit, void *data);
  void *data;
} unit_call;

static weir_status call_with_arena(void *data) {
  const unit_call *call = data;
  call->unit->arena = weir_arena_create(call->unit->context);
  weir_status status = call->body(call->unit, call->data);
  weir_arena_destroy(call->unit->arena);
  return status;
}

weir_status weir_with_unit(weir_unit *unit, weir_status (*body)(weir_unit *unit, void *data),
                           void *data) {
  unit->llvm = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(unit->llvm, note_diagnostic, unit);
  LLVMContextSetDiscardValueNames(unit->llvm, true);
  weir_status status = weir_protect(unit->context, call_with_arena, &(unit_call){unit, body, data});
  LLVMDisposeMessage(unit->text);
  if (unit->code) LLVMDisposeMemoryBuffer(unit->code);
  if (unit->module) LLVMDisposeModule(unit->module);
  if (unit->machine) LLVMDisposeTargetMachine(unit->machine);
  LLVMContextDispose(unit->llvm);
  return status;
}
