// The classes of types that ops' fields accept, by the names that grammar/ops.txt gives them.
#ifndef WEIR_SPIRV_TYPE_CLASSES_H
#define WEIR_SPIRV_TYPE_CLASSES_H

#include <weir/types.h>

enum { WEIR_SPIRV_BOOL = 1, WEIR_SPIRV_INT = 2, WEIR_SPIRV_FLOAT = 4 };
#define WEIR_SPIRV_NUMBER (WEIR_SPIRV_INT | WEIR_SPIRV_FLOAT)
#define WEIR_SPIRV_SCALAR (WEIR_SPIRV_BOOL | WEIR_SPIRV_NUMBER)

// Name, description, kinds of component, their width (0 for any), and their least and most count.
#define WEIR_SPIRV_NUMERIC_CLASSES(X)                                                              \
  X(bools, "a bool or a vector of them", WEIR_SPIRV_BOOL, 0, 1, 16)                                \
  X(bool_vector, "a vector of bools", WEIR_SPIRV_BOOL, 0, 2, 16)                                   \
  X(integer, "an integer", WEIR_SPIRV_INT, 0, 1, 1)                                                \
  X(ints, "an integer or a vector of them", WEIR_SPIRV_INT, 0, 1, 16)                              \
  X(int32, "a 32-bit integer", WEIR_SPIRV_INT, 32, 1, 1)                                           \
  X(i32x2, "a vector of two 32-bit integers", WEIR_SPIRV_INT, 32, 2, 2)                            \
  X(i32x4, "a vector of four 32-bit integers", WEIR_SPIRV_INT, 32, 4, 4)                           \
  X(real, "a float", WEIR_SPIRV_FLOAT, 0, 1, 1)                                                    \
  X(floats, "a float or a vector of them", WEIR_SPIRV_FLOAT, 0, 1, 16)                             \
  X(float_vector, "a vector of floats", WEIR_SPIRV_FLOAT, 0, 2, 16)                                \
  X(cross_vector, "a vector of three or four floats", WEIR_SPIRV_FLOAT, 0, 3, 4)                   \
  X(f32s, "an f32 or a vector of them", WEIR_SPIRV_FLOAT, 32, 1, 16)                               \
  X(f32x2, "vector<2xf32>", WEIR_SPIRV_FLOAT, 32, 2, 2)                                            \
  X(f32x4, "vector<4xf32>", WEIR_SPIRV_FLOAT, 32, 4, 4)                                            \
  X(f64, "f64", WEIR_SPIRV_FLOAT, 64, 1, 1)                                                        \
  X(number, "an integer or a float", WEIR_SPIRV_NUMBER, 0, 1, 1)                                   \
  X(numbers, "an integer, a float or a vector of them", WEIR_SPIRV_NUMBER, 0, 1, 16)               \
  X(scalar, "a bool, an integer or a float", WEIR_SPIRV_SCALAR, 0, 1, 1)                           \
  X(scalars, "a scalar or a vector", WEIR_SPIRV_SCALAR, 0, 1, 16)                                  \
  X(vector, "a vector", WEIR_SPIRV_SCALAR, 0, 2, 16)

#define WEIR_SPIRV_OTHER_CLASSES(X)                                                                \
  X(value, "a SPIR-V type")                                                                        \
  X(pointers, "a pointer or a vector of them")                                                     \
  X(typed_pointer, "a typed pointer")                                                              \
  X(matrix, "a matrix")                                                                            \
  X(square_matrix, "a square matrix")                                                              \
  X(structure, "a struct")                                                                         \
  X(image, "an image")                                                                             \
  X(sampled_image, "a sampled image")                                                              \
  X(cooperative_matrix, "a cooperative matrix")

#define WEIR_SPIRV_DECLARE_CLASS(name, ...) bool weir_spirv_accepts_##name(const weir_type *type);
WEIR_SPIRV_NUMERIC_CLASSES(WEIR_SPIRV_DECLARE_CLASS)
WEIR_SPIRV_OTHER_CLASSES(WEIR_SPIRV_DECLARE_CLASS)

const weir_type *weir_spirv_bool_type(weir_context *ctx);
const weir_type *weir_spirv_word_type(weir_context *ctx);

/// The component of a cooperative matrix or another extension's vector-like type, or else NULL.
/// Such types pass for vectors of any length.
const weir_type *weir_spirv_foreign_component(const weir_type *type);
/// The component of a vector of pointers; any other type is its own.
const weir_type *weir_spirv_pointer_in(const weir_type *type);
/// The scalar in a vector, matrix or vector-like type; any other type is its own.
const weir_type *weir_spirv_scalar_of(const weir_type *type);

#endif
