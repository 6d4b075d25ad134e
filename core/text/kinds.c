// The definitions behind kinds.h. Their syntax is built into the parser and the printer.
#include "kinds.h"

const weir_type_def weir_scalable_vector_type_def = {.name = "builtin.scalable_vector"};
const weir_type_def weir_general_tensor_type_def = {.name = "builtin.general_tensor"};
const weir_type_def weir_complex_type_def = {.name = "builtin.complex"};
const weir_type_def weir_tuple_type_def = {.name = "builtin.tuple"};
const weir_type_def weir_opaque_type_def = {.name = "builtin.opaque"};

const weir_attr_def weir_opaque_attr_def = {.name = "builtin.opaque"};
const weir_attr_def weir_resource_attr_def = {.name = "builtin.dense_resource"};
const weir_attr_def weir_location_value_attr_def = {.name = "builtin.location"};
