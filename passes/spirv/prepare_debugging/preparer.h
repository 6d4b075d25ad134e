// What the parts of spirv-prepare-debugging share.
#ifndef WEIR_PREPARER_H
#define WEIR_PREPARER_H

#include <weir/dialect/spirv_ops.h>
#include <weir/internal/debug_info.h>
#include <weir/internal/ir.h>
#include <weir/internal/prepare_debugging.h>
#include <weir/internal/spirv_semantics.h>

typedef struct weir_preparer {
  weir_context *context;
  weir_arena *arena;
  weir_op *module;
  weir_map scopes; ///< From a declaration.
  weir_map shown;  ///< From a type to whether a debugger can show it.
  bool has_lines;  ///< Anywhere in the module.
} weir_preparer;

// ---- places.c

/// The declaration that an operand of a debug instruction names, or NULL.
const weir_op *weir_described_by(const weir_op *op, size_t index);
/// Operand `index` of a debug instruction outside functions, or NULL.
const weir_attr *weir_debug_operand(const weir_op *declaration, size_t index);
/// The declaration that such an operand names, or NULL.
const weir_op *weir_debug_referent(const weir_op *declaration, size_t index);
/// Whether a block within `scope` would not nest too deep.
bool weir_may_nest_in(const weir_attr *scope);
/// For a DebugLocalVariable. Its tag is WEIR_TAG_NONE if that is malformed.
weir_debug_entry weir_read_local_variable(weir_preparer *p, const weir_op *declaration);
/// Gives the function and each of its ops a location with a scope.
void weir_locate_ops(weir_preparer *p, weir_op *function);

// ---- variables.c

void weir_declare_locals(weir_preparer *p, weir_op *function);
/// Declares those that the entry point's code uses.
void weir_declare_globals(weir_preparer *p, weir_op *function);

// ---- pass.c

/// `variable` and `pointer` are NULL for a statement.
void weir_build_debug_mark(weir_builder *b, const weir_attr *variable, weir_value *pointer);

#endif
