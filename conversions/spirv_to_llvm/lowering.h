// What --convert-spirv-to-llvm adds to the value patterns: memory, functions and modules.
#ifndef WEIR_SPIRV_TO_LLVM_LOWERING_H
#define WEIR_SPIRV_TO_LLVM_LOWERING_H

#include "formula.h"

/// The conversion's `data`.
typedef struct weir_llvm_lowering {
  weir_spirv_to_llvm_options options;
  weir_arena *arena;
  weir_map struct_layouts; ///< By type.
  weir_map places;         ///< By the converted result of an access chain.
  /// Whether a pointer of unknown origin may be less aligned than its type.
  bool has_loose_pointers;
} weir_llvm_lowering;

extern const weir_patterns weir_spirv_pointers_to_llvm, weir_spirv_accesses_to_llvm,
    weir_spirv_atomics_to_llvm, weir_spirv_variables_to_llvm, weir_spirv_modules_to_llvm,
    weir_spirv_groups_to_llvm;

// ---- Layout

/// Sizes stop growing here.
#define TOO_LARGE (UINT64_C(1) << 60)

typedef struct weir_memory_layout {
  uint64_t size;
  uint64_t llvm_alignment;   ///< Of the converted type.
  uint64_t scalar_alignment; ///< Of the widest scalar in it.
  bool is_native;            ///< Memory holds the converted type as LLVM lays it out.
  bool is_tight;             ///< A part may be less aligned than its own converted type.
  bool has_no_end;           ///< It ends in a runtime array.
  bool has_no_stride;        ///< It holds an array whose elements have no end.
  const uint64_t *offsets;   ///< Of a struct's members.
} weir_memory_layout;

weir_memory_layout weir_memory_layout_of(weir_llvm_lowering *lowering, weir_spirv_view view);
/// The distance between the elements of any composite but a struct.
uint64_t weir_memory_stride(weir_llvm_lowering *lowering, weir_spirv_view view);
uint64_t weir_memory_offset(weir_llvm_lowering *lowering, weir_spirv_view view, size_t index);

// ---- Places

/// What a pointer points to, as far as its type cannot say.
typedef struct weir_place {
  weir_value *address;
  weir_spirv_view view;
  uint64_t alignment;
  bool is_in_foreign_layout; ///< It is part of something that is not native.
  /// LLVM packs a vector of bools into bits, so one of them is the whole vector and this index.
  weir_value *component;
} weir_place;

/// For a typed pointer among the op's operands. Declines if its pointee cannot be lowered.
weir_status weir_find_place(weir_builder *b, const weir_match *m, size_t operand,
                            weir_place *place);
/// Whether any op uses the pointer other than to reach its memory.
bool weir_pointer_escapes(const weir_value *pointer);
/// Sets `has_loose_pointers`.
void weir_find_loose_pointers(weir_llvm_lowering *lowering, const weir_op *root);
weir_value *weir_load_place(weir_builder *b, const weir_match *m, const weir_place *place,
                            weir_spirv_memory_operands access);
void weir_store_place(weir_builder *b, const weir_match *m, const weir_place *place,
                      weir_value *value, weir_spirv_memory_operands access);

/// What an address of this alignment still has after `offset` bytes, or any multiple of them.
static inline uint64_t alignment_after(uint64_t alignment, uint64_t offset) {
  return (alignment | offset) & -(alignment | offset);
}

// ---- Symbols

/// Names each variable that has a binding after it, and merges those that share one.
void weir_name_bindings(weir_llvm_lowering *lowering, weir_op *root);
/// Moves `b` to the start of the nearest symbol table around `op`.
void weir_move_to_top(weir_builder *b, const weir_op *op);
/// Puts `b` into a new initializer of `global`.
void weir_start_initializer(weir_builder *b, weir_op *global);
weir_llvm_linkage weir_llvm_linkage_for(const weir_op *symbol);
/// Returns WEIR_NO_MATCH.
weir_status weir_refuse_spec_constant(weir_builder *b, const weir_attr *symbol);

#endif
