// Reducing the vector dialect to what a GPU has.
#ifndef WEIR_VECTOR_PASSES_H
#define WEIR_VECTOR_PASSES_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_pass_def weir_vector_unroll_pass;

/// Leaves only vectors of 2 to 4 elements that `suits` accepts (NULL accepts all), and of the
/// vector dialect only extract, insert, from_elements and shuffle. Other vectors become their
/// elements.
WEIR_API WEIR_MUST_USE weir_status
weir_unroll_vectors(weir_op *root, bool (*suits)(const weir_type *element, void *data), void *data);

WEIR_END_DECLS
#endif
