// The parts of spirv-upgrade-memory-model.
#ifndef WEIR_PASSES_UPGRADE_H
#define WEIR_PASSES_UPGRADE_H

#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_calls.h>
#include <weir/internal/spirv_grammar.h>
#include <weir/internal/spirv_semantics.h>

#define STORAGE(NAME) WEIR_SPIRV_STORAGE_CLASS_##NAME

enum { COHERENT = 1, VOLATILE = 2 };
typedef unsigned qualifiers;

/// What a decoration says, if anything.
qualifiers weir_qualifier_of(const weir_attr *decoration);

/// The qualifiers of all that each pointer and image of a module may refer to.
typedef struct weir_origins weir_origins;

weir_origins *weir_trace_origins(const weir_spirv_calls *calls, weir_op *module);
/// Of an access through a pointer or to an image that the module had when it was traced.
qualifiers weir_access_qualifiers(weir_origins *origins, const weir_value *reference);

typedef struct weir_upgrade {
  weir_arena *arena;
  weir_op *module;
  weir_origins *origins;
  bool has_two_copy_masks;
  bool orders_outputs; ///< Whether the barriers of the current function must.
  weir_map upgraded_words;
} weir_upgrade;

/// For an op with memory operands, an image read or write, and GL.Modf or GL.Frexp.
void weir_upgrade_pointer_access(weir_upgrade *u, weir_op *op);
weir_status weir_upgrade_image_access(weir_upgrade *u, weir_op *op, weir_spirv_slots slots);
weir_status weir_upgrade_hidden_store(weir_upgrade *u, weir_op *op);
/// For an atomic or a barrier. `first` is the slot of its first memory semantics.
weir_status weir_upgrade_synchronization(weir_upgrade *u, weir_op *op, weir_spirv_slots slots,
                                         size_t first);

weir_status weir_remove_qualifiers(weir_arena *arena, weir_op *module);

#endif
