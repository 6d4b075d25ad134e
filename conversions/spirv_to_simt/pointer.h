// Pointers while they are being lowered, and the accesses made through them.
//
// In the IR a pointer is three values, (base, size, offset), or for a raw address (base, offset).
// What is known of it when compiling is kept beside the IR, and is lost where pointers merge.
#ifndef WEIR_SPIRV_TO_SIMT_POINTER_H
#define WEIR_SPIRV_TO_SIMT_POINTER_H

#include "lowering.h"

/// The bytes of a weir_memory, which is an element of a descriptor array.
enum { WEIR_DESCRIPTOR_SIZE = 16 };
enum { WEIR_POINTER_PLANES = 3 };

typedef struct weir_pointer {
  weir_value *base;
  weir_value *size;    ///< NULL for a raw address.
  weir_value *varying; ///< The offset is this, unless it is NULL, plus `constant`.
  uint64_t constant;
  weir_spirv_view view; ///< Of the pointee.
  weir_spirv_storage_class storage;
  weir_simt_binding *binding;     ///< NULL if it has none, or if that is not known.
  const weir_op *variable, *user; ///< For reports. Either may be NULL.
  weir_value
      *planes; ///< Where the variable keeps its logical pointers, if it has any: see access.c.
  weir_map *scalars; ///< By offset, in place of memory: for a built-in that needs no address.
  bool is_volatile;
  bool wraps;    ///< Its arithmetic is that of addresses, modulo 2^64.
  bool is_table; ///< The memory is constant. With no `base`, it is all zeros.
} weir_pointer;

/// A pointer of `type` to the start of `size` bytes at `base`. An untyped one points to a byte.
weir_pointer weir_pointer_to(const weir_type *type, weir_value *base, weir_value *size);
weir_pointer weir_pointer_from_parts(weir_lowering *lowering, const weir_type *type,
                                     weir_values parts);
weir_pointer weir_pointer_operand(const weir_match *m, size_t index);
weir_value *weir_pointer_offset(weir_builder *b, const weir_pointer *pointer);
/// The address as an i64.
weir_value *weir_pointer_address(weir_builder *b, const weir_pointer *pointer);
/// Replaces the op's one result.
weir_status weir_replace_with_pointer(weir_builder *b, const weir_match *m, weir_pointer pointer);

/// For casts: the integer or vector in operand 0 as an i64, and the other way round.
weir_value *weir_address_operand(weir_builder *b, const weir_match *m);
weir_status weir_replace_with_address(weir_builder *b, const weir_match *m,
                                      const weir_pointer *pointer);

/// A member or an element of the pointee.
weir_pointer weir_pointer_member(weir_pointer pointer, size_t index);
/// An element of a pointee that is not a struct, by a signed integer of any width.
weir_pointer weir_pointer_element(weir_builder *b, weir_pointer pointer, weir_value *index);
/// From a pointer into a table of descriptors to the start of that descriptor's memory.
weir_pointer weir_follow_descriptor(weir_builder *b, const weir_match *m, weir_pointer pointer);

// ---- Memory (variables.c, tables.c)

/// The bytes for the pointee, or more than any limit if that is not known.
uint64_t weir_variable_size(const weir_type *pointer_type);
/// Adds `size` to `taken`, and fails if that passes `limit`.
bool weir_take_bytes(weir_builder *b, uint64_t *taken, uint64_t size, int limit, const char *kind);
/// The variable that the spirv.mlir.addressof names, or NULL if that is something else.
weir_op *weir_addressed_variable(const weir_match *m);
/// What a variable of this pointer type needs; at least the usual.
uint64_t weir_alignment_of(weir_builder *b, const weir_op *variable, const weir_type *type);
/// Aligned memory for the op's result. Workgroup variables with one `key` share theirs.
weir_pointer weir_allocate_variable(weir_builder *b, const weir_match *m, const weir_op *variable,
                                    uint64_t key, uint64_t size);
/// Replaces a spirv.Variable that always holds `constant`.
weir_status weir_lower_table(weir_builder *b, const weir_match *m, const weir_attr *constant);
weir_value *weir_allocate(weir_builder *b, weir_lowering *lowering, weir_simt_space space,
                          uint64_t size);
/// Zeros for the pointee of `type`, or NULL past the limit on tables.
char *weir_take_table_bytes(weir_builder *b, weir_lowering *lowering, const weir_type *type);
void weir_write_constant(char *bytes, weir_spirv_view view, const weir_attr *constant);
/// A constant llvm.mlir.global, with no value yet if `bytes.at` is NULL. NULL after an error.
weir_op *weir_define_table(weir_builder *b, const weir_lowering *lowering, weir_string bytes);
weir_value *weir_table_address(weir_builder *b, const weir_op *table);
weir_pointer weir_pointer_to_binding(weir_builder *b, const weir_lowering *lowering,
                                     const weir_type *type, weir_simt_binding *binding);

// ---- Accesses (access.c)

/// The operands of a simt access, with `size` NULL where it is not checked.
typedef struct weir_address {
  weir_value *base, *offset, *size;
} weir_address;

weir_address weir_address_of(weir_builder *b, weir_lowering *lowering, const weir_pointer *pointer);
/// Operand `index`, with what memory operand set number `set` of the op says of it.
weir_pointer weir_accessed_operand(const weir_match *m, size_t index, size_t set);
/// Why nothing may be written through a pointer of this type, or NULL.
const char *weir_write_refusal(const weir_type *type);
/// Why the whole pointee of a pointer of this type cannot be read or written, or NULL.
const char *weir_access_refusal(const weir_match *m, const weir_type *type, bool writes);
void weir_note_write(weir_lowering *lowering, const weir_pointer *pointer);
/// Gives an access or an allocation its site, if the kernel is to be checked.
void weir_note_site(const weir_builder *b, weir_lowering *lowering, weir_op *op,
                    const weir_pointer *pointer);
/// Both work on the pointee as one value of its packed type.
weir_value *weir_load_pointee(weir_builder *b, const weir_match *m, weir_pointer pointer);
void weir_store_pointee(weir_builder *b, const weir_match *m, weir_pointer pointer,
                        weir_value *value);
/// Declines unless the op may copy from its second operand to its first.
weir_status weir_check_copy(weir_builder *b, const weir_match *m);
weir_pointer weir_as_array_of(weir_pointer pointer, const weir_type *element);
void weir_copy_element(weir_builder *b, const weir_match *m, weir_pointer target,
                       weir_value *target_index, weir_pointer source, weir_value *source_index);

#endif
