// The builtin types and attributes that Weir reads and prints but does not compute with.
#ifndef WEIR_TEXT_KINDS_H
#define WEIR_TEXT_KINDS_H

#include <weir/builtin.h>

/// In a shape. A scalable size [n] is stored as WEIR_SCALABLE_BASE - n.
enum { WEIR_SCALABLE_BASE = -2 };

/// ints: the shape; types: the element; attrs: the encoding.
extern const weir_type_def weir_scalable_vector_type_def, weir_general_tensor_type_def;
/// types: the elements.
extern const weir_type_def weir_complex_type_def, weir_tuple_type_def;
/// text: the whole spelling.
extern const weir_type_def weir_opaque_type_def;
/// text: the spelling ahead of ": type"; types: that type, if any.
extern const weir_attr_def weir_opaque_attr_def;
/// dense_resource<name>. text: the name; types: the type; attrs: the blob, if the file has it.
extern const weir_attr_def weir_resource_attr_def;
/// loc(...) as an attribute's value. ints: the location's bits.
extern const weir_attr_def weir_location_value_attr_def;

#endif
