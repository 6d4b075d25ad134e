// Exports a module: declares every function and global, then defines them, then verifies it all.
#include "exporter.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>

typedef struct export_job {
  weir_exporter exporter;
  const weir_op *root;
  weir_op_vector symbols;
  char *complaint; ///< From LLVM's verifier.
} export_job;

void *weir_export_error(const weir_exporter *exporter, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_op_error(exporter->op, "%s", weir_arena_vformat(exporter->arena, format, arguments));
  va_end(arguments);
  return NULL;
}

void *weir_export_foreign_op(const weir_exporter *exporter) {
  if (weir_op_dialect(exporter->op) == &weir_llvm_dialect)
    return weir_export_error(exporter, "cannot be exported to LLVM IR from this place");
  return weir_export_error(exporter, "cannot be exported to LLVM IR; lower it to the llvm dialect "
                                     "first, as --spirv-to-cpu does for kernels");
}

LLVMValueRef weir_export_symbol_use(const weir_exporter *exporter, const char *name) {
  const weir_attr *reference = weir_op_attr(exporter->op, name);
  const weir_op *symbol = weir_symbol_lookup(exporter->op, reference);
  LLVMValueRef exported = weir_map_get(&exporter->symbols, WEIR_KEY(symbol));
  if (exported) return exported;
  return weir_export_error(exporter, "refers to %s, which is not being exported",
                           weir_attr_text(reference));
}

static LLVMLinkage linkage_of(const weir_op *symbol) {
  static const LLVMLinkage linkages[] = {[WEIR_LLVM_EXTERNAL] = LLVMExternalLinkage,
                                         [WEIR_LLVM_PRIVATE] = LLVMPrivateLinkage,
                                         [WEIR_LLVM_INTERNAL] = LLVMInternalLinkage,
                                         [WEIR_LLVM_LINKONCE] = LLVMLinkOnceAnyLinkage,
                                         [WEIR_LLVM_LINKONCE_ODR] = LLVMLinkOnceODRLinkage,
                                         [WEIR_LLVM_WEAK] = LLVMWeakAnyLinkage,
                                         [WEIR_LLVM_WEAK_ODR] = LLVMWeakODRLinkage};
  return linkages[weir_export_int_attr(symbol, "linkage")];
}

static bool is_local(const weir_op *symbol) {
  return linkage_of(symbol) == LLVMPrivateLinkage || linkage_of(symbol) == LLVMInternalLinkage;
}

static const char *name_of(const weir_exporter *exporter, const weir_op *symbol) {
  const weir_llvm_export_options *options = &exporter->options;
  const char *chosen = options->rename ? options->rename(symbol, options->data) : NULL;
  if (chosen) return chosen;
  weir_string name = weir_attr_string(weir_symbol_name(symbol));
  if (strlen(name.at) != name.count) return weir_export_error(exporter, "has a NUL in its name");
  bool is_declaration = weir_op_is(symbol, &weir_llvm_func_op) && !weir_op_body(symbol);
  if (!is_declaration && strncmp(name.at, "llvm.", strlen("llvm.")) == 0)
    return weir_export_error(exporter, "has a name that starts with 'llvm.', which LLVM reserves");
  return name.at;
}

/// Several modules may each declare the same function. LLVM gives a local symbol a free name.
static LLVMValueRef create_symbol(weir_exporter *exporter, const weir_op *op, const char *name,
                                  LLVMTypeRef type) {
  bool is_function = weir_op_is(op, &weir_llvm_func_op);
  LLVMValueRef same = LLVMGetNamedFunction(exporter->module, name);
  if (same && is_function && !weir_op_body(op) && LLVMGlobalGetValueType(same) == type) return same;
  if ((same || LLVMGetNamedGlobal(exporter->module, name)) && !is_local(op))
    return weir_export_error(exporter, "has the name of a symbol in another module");
  if (is_function) return LLVMAddFunction(exporter->module, name, type);
  unsigned address_space = (unsigned)weir_export_int_attr(op, "addr_space");
  LLVMValueRef global = LLVMAddGlobalInAddressSpace(exporter->module, type, name, address_space);
  LLVMSetGlobalConstant(global, weir_op_attr(op, "constant") != NULL);
  LLVMSetAlignment(global, (unsigned)weir_export_int_attr(op, "alignment"));
  return global;
}

static weir_status declare(weir_exporter *exporter, const weir_op *op) {
  exporter->op = op;
  bool is_function = weir_op_is(op, &weir_llvm_func_op);
  const weir_attr *type_attr = weir_op_attr(op, is_function ? "function_type" : "global_type");
  LLVMTypeRef type = weir_export_type(exporter, weir_attr_type(type_attr));
  const char *name = type ? name_of(exporter, op) : NULL;
  LLVMValueRef symbol = name ? create_symbol(exporter, op, name, type) : NULL;
  if (!symbol) return WEIR_FAILED;
  LLVMSetLinkage(symbol, linkage_of(op));
  weir_map_put(exporter->arena, &exporter->symbols, WEIR_KEY(op), symbol);
  return is_function ? weir_export_attributes(exporter, symbol) : WEIR_OK;
}

/// Builds the initializer in a scratch function, where the builder folds it to a constant.
static LLVMValueRef compute_initializer(weir_exporter *exporter, const weir_op *global,
                                        LLVMTypeRef type) {
  LLVMValueRef scratch =
      LLVMAddFunction(exporter->module, "", LLVMFunctionType(type, NULL, 0, false));
  if (weir_export_body(exporter, weir_op_region(global, 0), scratch)) return NULL;
  LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(scratch));
  LLVMValueRef value = LLVMIsAReturnInst(first) ? LLVMGetOperand(first, 0) : NULL;
  LLVMClearInsertionPosition(exporter->builder);
  LLVMDeleteFunction(scratch);
  exporter->op = global;
  return value ? value : weir_export_error(exporter, "has an initializer that is not constant");
}

static weir_status define(weir_exporter *exporter, const weir_op *op) {
  exporter->op = op;
  LLVMValueRef symbol = weir_map_get(&exporter->symbols, WEIR_KEY(op));
  if (weir_op_is(op, &weir_llvm_func_op))
    return weir_op_body(op) ? weir_export_body(exporter, weir_op_region(op, 0), symbol) : WEIR_OK;
  const weir_attr *value = weir_op_attr(op, "value");
  if (!value && !weir_op_body(op) && linkage_of(op) == LLVMExternalLinkage) return WEIR_OK;
  LLVMValueRef initial = LLVMGetUndef(LLVMGlobalGetValueType(symbol));
  if (value)
    initial =
        weir_export_constant(exporter, value, weir_attr_type(weir_op_attr(op, "global_type")));
  else if (weir_op_body(op)) initial = compute_initializer(exporter, op, LLVMTypeOf(initial));
  if (!initial) return WEIR_FAILED;
  LLVMSetInitializer(symbol, initial);
  return WEIR_OK;
}

static weir_status collect_symbols(export_job *job, const weir_op *op) {
  job->exporter.op = op;
  if (weir_op_is(op, &weir_llvm_func_op) || weir_op_is(op, &weir_llvm_global_op)) {
    weir_push(job->exporter.arena, &job->symbols, (weir_op *)op);
    return WEIR_OK;
  }
  if (!weir_op_is(op, &weir_builtin_module_op)) {
    weir_export_foreign_op(&job->exporter);
    return WEIR_FAILED;
  }
  weir_for_each_op (child, weir_op_body(op)) {
    if (collect_symbols(job, child)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status verify(export_job *job) {
  if (!LLVMVerifyModule(job->exporter.module, LLVMReturnStatusAction, &job->complaint))
    return WEIR_OK;
  const weir_op *culprit = job->root;
  for (size_t i = job->symbols.count; i-- > 0;) {
    LLVMValueRef symbol = weir_map_get(&job->exporter.symbols, WEIR_KEY(job->symbols.at[i]));
    if (LLVMIsAFunction(symbol) && !LLVMIsDeclaration(symbol) &&
        LLVMVerifyFunction(symbol, LLVMReturnStatusAction))
      culprit = job->symbols.at[i];
  }
  return weir_op_error(culprit, "is not valid LLVM IR: %.*s", (int)strcspn(job->complaint, "\n"),
                       job->complaint);
}

static weir_status export_symbols(export_job *job) {
  if (collect_symbols(job, job->root)) return WEIR_FAILED;
  // Local symbols come last, so that it is they whose names change.
  for (int local = 0; local <= 1; local++)
    for (size_t i = 0; i < job->symbols.count; i++)
      if (is_local(job->symbols.at[i]) == local && declare(&job->exporter, job->symbols.at[i]))
        return WEIR_FAILED;
  for (size_t i = 0; i < job->symbols.count; i++)
    if (define(&job->exporter, job->symbols.at[i])) return WEIR_FAILED;
  if (job->exporter.debug_builder) LLVMDIBuilderFinalize(job->exporter.debug_builder);
  return verify(job);
}

static weir_status export_protected(void *data) {
  export_job *job = data;
  weir_exporter *exporter = &job->exporter;
  weir_id_limits limits = weir_module_id_limits(weir_op_module(job->root));
  weir_arena *arena = exporter->arena = weir_arena_create(exporter->context);
  exporter->values = WEIR_NEW(arena, LLVMValueRef, (size_t)limits.values + 1);
  exporter->blocks = WEIR_NEW(arena, LLVMBasicBlockRef, (size_t)limits.blocks + 1);
  exporter->last_branch = WEIR_NEW(arena, const weir_op *, (size_t)limits.blocks + 1);
  weir_export_index_instructions(exporter);
  weir_status status = export_symbols(job);
  weir_arena_destroy(arena);
  return status;
}

LLVMModuleRef weir_llvm_export(const weir_op *module, LLVMContextRef context,
                               const weir_llvm_export_options *options) {
  export_job job = {.root = module,
                    .exporter = {.context = weir_op_context(module), .llvm = context}};
  weir_exporter *exporter = &job.exporter;
  if (options) exporter->options = *options;
  exporter->module = LLVMModuleCreateWithNameInContext("weir", context);
  exporter->builder = LLVMCreateBuilderInContext(context);
  if (exporter->options.triple) LLVMSetTarget(exporter->module, exporter->options.triple);
  if (exporter->options.data_layout)
    LLVMSetDataLayout(exporter->module, exporter->options.data_layout);
  weir_status status = weir_protect(exporter->context, export_protected, &job);
  LLVMDisposeMessage(job.complaint);
  LLVMDisposeBuilder(exporter->builder);
  if (exporter->debug_builder) LLVMDisposeDIBuilder(exporter->debug_builder);
  if (status == WEIR_OK) return exporter->module;
  LLVMDisposeModule(exporter->module);
  return NULL;
}
