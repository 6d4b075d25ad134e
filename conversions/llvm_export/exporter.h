// The state of one export, and the parts that do it. Whatever returns NULL has reported an error.
#ifndef WEIR_LLVM_EXPORTER_H
#define WEIR_LLVM_EXPORTER_H

#include <llvm-c/Core.h>
#include <weir/dialect/llvm.h>
#include <weir/internal/ir.h>
#include <weir/internal/llvm.h>
#include <weir/llvm_export.h>

typedef struct weir_exporter {
  weir_context *context;
  weir_arena *arena;
  weir_llvm_export_options options;
  LLVMContextRef llvm;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  const weir_op *op;           ///< The one being exported, at which errors are reported.
  LLVMValueRef *values;        ///< By value id.
  LLVMBasicBlockRef *blocks;   ///< By block id.
  const weir_op **last_branch; ///< By block id: the terminator that last took an edge to it.
  weir_map types, symbols, instructions;
  WEIR_VECTOR(LLVMValueRef) operands; ///< Of `op`, without the arguments of successors.
  LLVMDIBuilderRef debug_builder;     ///< Once a function has had debug information.
  weir_map debug_types;
  struct weir_debug_function *debug_function; ///< While such a function is being exported.
} weir_exporter;

static inline LLVMValueRef weir_exported(const weir_exporter *exporter, const weir_value *value) {
  return exporter->values[weir_value_id(value)];
}

static inline int64_t weir_export_int_attr(const weir_op *op, const char *name) {
  return weir_attr_int(weir_op_attr(op, name));
}

/// Reports an error at the current op, and returns NULL.
WEIR_PRINTF(2) void *weir_export_error(const weir_exporter *exporter, const char *format, ...);
/// Reports that the current op has no place in LLVM IR, and returns NULL.
void *weir_export_foreign_op(const weir_exporter *exporter);
/// The function or global that the current op's attribute `name` refers to.
LLVMValueRef weir_export_symbol_use(const weir_exporter *exporter, const char *name);

// ---- types.c, constants.c

LLVMTypeRef weir_export_type(weir_exporter *exporter, const weir_type *type);
LLVMValueRef weir_export_constant(weir_exporter *exporter, const weir_attr *value,
                                  const weir_type *type);
LLVMValueRef weir_export_i32(const weir_exporter *exporter, int64_t value);

// ---- instructions.c. Each of these builds the current op and returns what stands for it.

/// `type` is that of the op's result, or void.
typedef LLVMValueRef weir_export_fn(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type);

void weir_export_index_instructions(weir_exporter *exporter);
LLVMValueRef weir_export_op(weir_exporter *exporter, const weir_op *op);

// ---- memory.c

weir_export_fn weir_export_alloca, weir_export_getelementptr, weir_export_load, weir_export_store,
    weir_export_atomicrmw, weir_export_cmpxchg, weir_export_fence;

// ---- calls.c

weir_export_fn weir_export_call, weir_export_call_indirect, weir_export_call_intrinsic,
    weir_export_libm, weir_export_clock, weir_export_intrinsic;
/// The function of that name, declared with `type` if there is none.
LLVMValueRef weir_export_declare(const weir_exporter *exporter, const char *name, LLVMTypeRef type);

// ---- control_flow.c

weir_export_fn weir_export_br, weir_export_cond_br, weir_export_switch;
/// Fills `function` with the reachable blocks of `region`.
weir_status weir_export_body(weir_exporter *exporter, const weir_region *region,
                             LLVMValueRef function);

// ---- debug_info.c

weir_export_fn weir_export_statement, weir_export_select_frame;
/// Sets `debug_function`, if `op` has debug information. The blocks of `function` are still empty.
void weir_begin_debug_info(weir_exporter *exporter, const weir_op *op, LLVMValueRef function);
void weir_export_location(weir_exporter *exporter, const weir_op *op);
void weir_end_debug_info(weir_exporter *exporter);

// ---- attributes.c

/// For an llvm.func and its function, or an llvm.call and its instruction.
weir_status weir_export_attributes(const weir_exporter *exporter, LLVMValueRef target);
LLVMAttributeRef weir_export_enum_attribute(const weir_exporter *exporter, const char *name,
                                            uint64_t value);

void weir_export_metadata(const weir_exporter *exporter, LLVMValueRef instruction, const char *kind,
                          LLVMMetadataRef *items, size_t count);

// ---- llvm_version.c

/// Whether the alignment of a masked access is an argument, rather than an attribute.
bool weir_llvm_alignment_is_argument(void);
LLVMAttributeRef weir_llvm_memory_attribute(const weir_exporter *exporter,
                                            const weir_attr *effects);
LLVMAttributeRef weir_llvm_no_capture_attribute(const weir_exporter *exporter);
/// Builds the current op without the intrinsic `name`, which this LLVM lacks.
LLVMValueRef weir_llvm_missing_intrinsic(weir_exporter *exporter, const char *name,
                                         LLVMTypeRef type);

#endif
