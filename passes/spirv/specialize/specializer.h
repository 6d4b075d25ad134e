// The parts of spirv-specialize.
#ifndef WEIR_PASSES_SPECIALIZER_H
#define WEIR_PASSES_SPECIALIZER_H

#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_substitution.h>
#include <weir/pass.h>

/// Maps each id in the option "spec" to the text of its value.
weir_status weir_read_spec_settings(const weir_pass *pass, weir_map *settings);
/// Reports text that is no value of the constant's type, and returns NULL.
const weir_attr *weir_read_spec_value(const weir_op *constant, const weir_type *type, uint32_t id,
                                      const char *text);

/// Puts known values in place of symbols, and rebuilds the types that depend on them.
typedef struct weir_symbol_replacer {
  weir_spirv_substitution substitution;
  weir_op *module;
  weir_map values;       ///< From a symbol's op to its typed value.
  weir_map last_symbols; ///< From such a value to the symbol that it last replaced.
  weir_map sources;      ///< From a symbol's op to the constants with an id that it comes from.
  bool has_changed_arrays;
} weir_symbol_replacer;

void weir_symbol_replacer_init(weir_symbol_replacer *r, weir_arena *arena, weir_op *module);
/// The typed value of a symbol attribute, or NULL.
const weir_attr *weir_known_value(const weir_symbol_replacer *r, const weir_attr *symbol);
/// So that a message about a length can name them. It must come before its operands are replaced.
void weir_note_sources(weir_symbol_replacer *r, const weir_op *constant);
/// Every symbol that `op` mentions must have been given its value, if it ever is.
weir_status weir_replace_symbols_within(weir_symbol_replacer *r, weir_op *op);
/// In the module's own attributes.
weir_status weir_replace_symbols_on_module(weir_symbol_replacer *r);

#endif
