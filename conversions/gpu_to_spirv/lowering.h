// What the files of this conversion share.
//
// A number whose type the target lacks is *emulated* in a wider one. An integer is then kept
// sign-extended, which preserves both its signed and its unsigned order, and a float is kept
// rounded.
#ifndef WEIR_GPU_TO_SPIRV_LOWERING_H
#define WEIR_GPU_TO_SPIRV_LOWERING_H

#include <weir/containers.h>
#include <weir/conversion.h>
#include <weir/conversion/gpu_to_spirv.h>
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/gpu_ops.h>
#include <weir/dialect/memref_ops.h>
#include <weir/dialect/scf_ops.h>
#include <weir/dialect/spirv_abi.h>
#include <weir/dialect/spirv_ops.h>

#define CLASS(name) WEIR_SPIRV_STORAGE_CLASS_##name
#define CAPABILITY(name) WEIR_SPIRV_CAPABILITY_##name

/// The conversion's data.
typedef struct weir_gpu_target {
  const weir_attr *environment; ///< A #spirv.target_env. NULL allows everything.
  unsigned index_width;
  /// The element types that are kept in integer words, since some atomic on them is a loop.
  weir_map kept_in_words;
} weir_gpu_target;

// ---- target.c

weir_gpu_target weir_gpu_target_of(weir_pass *pass, const weir_op *op);
bool weir_gpu_has(const weir_gpu_target *target, weir_spirv_capability capability);
/// What a scalar or vector is computed in, or NULL.
const weir_type *weir_gpu_value_type(const weir_gpu_target *target, const weir_type *type);
/// False for a memory space that has no storage class.
bool weir_gpu_storage_class(const weir_attr *space, weir_spirv_storage_class *storage);
/// Whether the host sees the memory, so that each byte has its place.
bool weir_gpu_is_explicit(weir_spirv_storage_class storage);
/// The bits that an element takes in such memory.
unsigned weir_gpu_stored_width(const weir_gpu_target *target, const weir_type *element);
/// The pointer that stands for a memref in that class, or NULL with `*refusal` set.
const weir_type *weir_gpu_pointer_type(const weir_gpu_target *target, const weir_type *memref,
                                       weir_spirv_storage_class storage, const char **refusal);
extern const weir_type_converter weir_gpu_type_converter;

// ---- numbers.c. `source` is the value's type before the conversion.

weir_value *weir_gpu_int_like(weir_builder *b, const weir_value *like, int64_t value);
/// Converts to another width, if it is one.
weir_value *weir_gpu_resized(weir_builder *b, weir_value *x, unsigned width, bool is_signed);
/// A bool as an emulated integer of one bit; other values as they are.
weir_value *weir_gpu_as_number(weir_builder *b, weir_value *x);
/// Makes the result of arithmetic a proper value again: wrapped, rounded, or a bool.
weir_value *weir_gpu_narrowed(weir_builder *b, weir_value *x, const weir_type *source);
weir_value *weir_gpu_zero_extended(weir_builder *b, weir_value *x, const weir_type *source);
/// A scalar's bits in the low end of a word of 32 or 64 bits, with any others above; and back.
weir_value *weir_gpu_to_bits(weir_builder *b, weir_value *x, const weir_type *source);
weir_value *weir_gpu_from_bits(weir_builder *b, weir_value *word, const weir_type *source,
                               const weir_type *type);
/// An original value in its converted type, or a converted one in its original type.
weir_value *weir_gpu_cast(weir_builder *b, weir_value *x, const weir_type *type);

static inline weir_value *weir_gpu_binary(weir_builder *b, const weir_op_def *def, weir_value *x,
                                          weir_value *y) {
  return weir_op_result(weir_build_from_fields(b, def, x, y), 0);
}

static inline weir_value *weir_gpu_word(weir_builder *b, int64_t value) {
  return weir_spirv_constant_int(b, weir_integer_type(b->context, 32), value);
}

static inline weir_value *weir_gpu_component(weir_builder *b, weir_value *composite,
                                             int64_t index) {
  return weir_spirv_composite_extract(b, composite,
                                      weir_spirv_words_attr(b->context, WEIR_INTS(index)));
}

// ---- views.c

/// The pointer to all the memory that operand `index`, a memref, is a view of.
weir_value *weir_gpu_memory_of(const weir_match *m, size_t index);
/// The number of the element there that the operands after it pick. Fails `b` if it is unknown.
weir_value *weir_gpu_element_number(weir_builder *b, const weir_match *m, size_t index);

// ---- accesses.c

/// Whether the op is an atomic that becomes a loop.
bool weir_gpu_is_atomic_loop(const weir_gpu_target *target, const weir_op *op);

// ---- kernels.c

/// Inlines the calls that SPIR-V cannot make, and leaves kernels only memrefs as parameters.
weir_status weir_gpu_prepare_functions(weir_pass *pass, weir_op *module);
/// False if the op is in no function whose workgroup size is known.
bool weir_gpu_workgroup_size(const weir_op *op, int64_t size[3]);

extern const weir_patterns weir_gpu_arith_patterns, weir_gpu_math_patterns,
    weir_gpu_vector_patterns, weir_gpu_view_patterns, weir_gpu_access_patterns,
    weir_gpu_function_patterns, weir_gpu_branch_patterns, weir_gpu_scf_patterns,
    weir_gpu_group_patterns;

#endif
