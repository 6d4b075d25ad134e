// The builtin dialect: MLIR's common types and attributes, the module op and the conversion cast.
#ifndef WEIR_BUILTIN_H
#define WEIR_BUILTIN_H

#include <weir/dialect.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_builtin_dialect;
WEIR_API const weir_op_def weir_builtin_module_op;
/// builtin.unrealized_conversion_cast: any values to any types.
WEIR_API const weir_op_def weir_builtin_cast_op;

// ---- Types

WEIR_API const weir_type_def weir_integer_type_def, weir_float_type_def, weir_index_type_def,
    weir_none_type_def, weir_vector_type_def, weir_tensor_type_def, weir_function_type_def;

typedef enum weir_signedness { WEIR_SIGNLESS, WEIR_SIGNED, WEIR_UNSIGNED } weir_signedness;

/// The formats that Weir computes with. Text may name others, which have greater numbers.
typedef enum weir_float_format {
  WEIR_F16,
  WEIR_F32,
  WEIR_F64,
  WEIR_BF16,
  WEIR_F8E4M3FN,
  WEIR_F8E5M2,
} weir_float_format;

WEIR_API const weir_type *weir_integer_type(weir_context *ctx, unsigned width);
WEIR_API const weir_type *weir_integer_type_with_sign(weir_context *ctx, unsigned width,
                                                      weir_signedness signedness);
WEIR_API const weir_type *weir_float_type(weir_context *ctx, weir_float_format format);
WEIR_API const weir_type *weir_index_type(weir_context *ctx);
WEIR_API const weir_type *weir_none_type(weir_context *ctx);
WEIR_API const weir_type *weir_vector_type(const weir_type *element, size_t length);
WEIR_API const weir_type *weir_tensor_type(const weir_type *element, weir_ints shape);
WEIR_API const weir_type *weir_function_type(weir_context *ctx, weir_types inputs,
                                             weir_types results);

WEIR_API bool weir_is_integer(const weir_type *type);
/// An integer of one bit.
WEIR_API bool weir_is_bool(const weir_type *type);
WEIR_API bool weir_is_float(const weir_type *type);
/// A vector of one dimension and a fixed length.
WEIR_API bool weir_is_vector(const weir_type *type);

/// The bits in an integer or a float; 64 for index, and 0 for other types.
WEIR_API unsigned weir_bit_width(const weir_type *type);
WEIR_API weir_signedness weir_integer_signedness(const weir_type *type);
WEIR_API weir_float_format weir_float_type_format(const weir_type *type);
/// The element of a vector or tensor; any other type is its own.
WEIR_API const weir_type *weir_element_type(const weir_type *type);
/// The bits in a scalar, or in each element of a vector.
static inline unsigned weir_element_width(const weir_type *type) {
  return weir_bit_width(weir_element_type(type));
}
/// The elements in a vector or a tensor of fixed shape; 1 for other types.
WEIR_API size_t weir_element_count(const weir_type *type);
/// A type of the shape of `type`, scalar or not, with another element.
WEIR_API const weir_type *weir_with_element_type(const weir_type *type, const weir_type *element);
WEIR_API weir_types weir_function_inputs(const weir_type *type);
WEIR_API weir_types weir_function_results(const weir_type *type);

// ---- Memrefs

WEIR_API const weir_type_def weir_memref_type_def;
/// strided<[8, 1], offset: 2>. Its integers are the offset and then the strides.
WEIR_API const weir_attr_def weir_strided_attr_def;

/// In a shape, a size that is known only when running, and the only "size" of a type with no rank.
enum { WEIR_DYNAMIC_SIZE = -1, WEIR_UNRANKED = -2 };
/// An offset, stride or position that is known only when running.
#define WEIR_DYNAMIC INT64_MIN

typedef struct weir_memref_spec {
  const weir_type *element;
  weir_ints shape;
  const weir_attr *layout;       ///< NULL is row-major with no gaps.
  const weir_attr *memory_space; ///< May be NULL.
  WEIR_RESERVED(1);
} weir_memref_spec;

WEIR_API const weir_type *weir_memref_type(const weir_memref_spec *spec);
/// All zero for another type.
WEIR_API weir_memref_spec weir_memref_spec_of(const weir_type *type);
/// Of a vector, tensor or memref; empty for other types.
WEIR_API weir_ints weir_type_shape(const weir_type *type);

// ---- Attributes

WEIR_API const weir_attr_def weir_unit_attr_def, weir_integer_attr_def, weir_float_attr_def,
    weir_dense_attr_def, weir_int_array_attr_def, weir_string_attr_def, weir_type_attr_def,
    weir_array_attr_def, weir_dictionary_attr_def, weir_symbol_attr_def;

WEIR_API const weir_attr *weir_unit_attr(weir_context *ctx);
WEIR_API const weir_attr *weir_bool_attr(weir_context *ctx, bool value);
/// `value` is cut to the type's width. A vector type gives a dense attribute that repeats it.
WEIR_API const weir_attr *weir_integer_attr(const weir_type *type, int64_t value);
/// `value` is rounded to nearest, ties to even. A vector type gives a dense attribute, and a type
/// of anything but floats NULL.
WEIR_API const weir_attr *weir_float_attr(const weir_type *type, double value);
/// An integer, float or dense attribute from bit patterns: one for each element, or one for all.
WEIR_API const weir_attr *weir_bits_attr(const weir_type *type, weir_ints bits);
/// array<i32: 1, 2>
WEIR_API const weir_attr *weir_int_array_attr(const weir_type *element, weir_ints values);
/// A case, or a set of bits, of the enumeration in `def`.
WEIR_API const weir_attr *weir_enum_attr(weir_context *ctx, const weir_attr_def *def,
                                         int64_t value);
WEIR_API const weir_attr *weir_string_attr(weir_context *ctx, weir_string text);
WEIR_API const weir_attr *weir_type_attr(const weir_type *type);
WEIR_API const weir_attr *weir_array_attr(weir_context *ctx, weir_attrs elements);
/// @name, from a string attribute.
WEIR_API const weir_attr *weir_symbol_attr(const weir_attr *name);

// The readers accept NULL, an absent attribute, and give zero or an empty result for it.

/// An integer (sign-extended unless unsigned or bool), an enumerant, or the bits of a float.
WEIR_API int64_t weir_attr_int(const weir_attr *attr);
WEIR_API double weir_attr_float(const weir_attr *attr);
/// The same for one element of a dense attribute. A scalar is every one of its elements.
WEIR_API int64_t weir_attr_int_at(const weir_attr *attr, size_t index);
WEIR_API double weir_attr_float_at(const weir_attr *attr, size_t index);
/// Whether `attr` is an integer, a float, or a dense attribute with all elements equal.
WEIR_API bool weir_attr_is_splat(const weir_attr *attr);
/// The values of an integer array.
WEIR_API weir_ints weir_attr_ints(const weir_attr *attr);
/// The text of a string, or the name of a symbol. A NUL follows it.
WEIR_API weir_string weir_attr_string(const weir_attr *attr);
/// The type of an integer, float or dense attribute, or the content of a type attribute.
WEIR_API const weir_type *weir_attr_type(const weir_attr *attr);
WEIR_API weir_attrs weir_attr_elements(const weir_attr *attr);

typedef struct weir_named_attr {
  const weir_attr *name; ///< A string attribute.
  const weir_attr *value;
} weir_named_attr;

// Dictionaries are sorted by name. These functions take NULL for an empty one.

/// Of entries with one name, the last counts.
WEIR_API const weir_attr *weir_dictionary_attr(weir_context *ctx, const weir_named_attr *entries,
                                               size_t count);
/// A dictionary like `dictionary` with `name` set, or removed if `value` is NULL.
WEIR_API const weir_attr *weir_dictionary_with(weir_context *ctx, const weir_attr *dictionary,
                                               weir_string name, const weir_attr *value);
WEIR_API const weir_attr *weir_dictionary_find(const weir_attr *dictionary, weir_string name);
WEIR_API size_t weir_dictionary_count(const weir_attr *dictionary);
WEIR_API weir_named_attr weir_dictionary_entry(const weir_attr *dictionary, size_t index);

// ---- Constraints for the fields of ops

WEIR_API const weir_constraint weir_i1, weir_i32, weir_i64, weir_index, weir_f32, weir_any_integer,
    weir_any_float, weir_any_vector, weir_i1_or_vector, weir_i32_or_vector, weir_integer_or_vector,
    weir_float_or_vector;
WEIR_API const weir_constraint weir_i32_attr, weir_i64_attr, weir_i32_array_attr,
    weir_i64_array_attr, weir_flag_attr, weir_any_bool_attr, weir_any_string_attr,
    weir_any_symbol_attr, weir_any_type_attr, weir_any_array_attr, weir_function_type_attr;

/// For weir_field.derive: i1 in the shape of `type`.
WEIR_API const weir_type *weir_bool_shaped_like(const weir_type *type);

WEIR_END_DECLS
#endif
