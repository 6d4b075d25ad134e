// For a dialect that MLIR has too, and whose ops have other properties there than attributes here.
#ifndef WEIR_INTERNAL_GENERIC_FORM_H
#define WEIR_INTERNAL_GENERIC_FORM_H

#include <weir/ir.h>

/// Listed by an op, or by a dialect for all its ops. Properties are a dictionary, or NULL for none.
/// Only `read` is required.
typedef struct weir_generic_form {
  /// The op's attributes for the properties in text. `op` has all operands, and no attributes yet.
  const weir_attr *(*read)(weir_context *ctx, const weir_op_spec *op, const weir_attr *properties);
  /// Whether the definition can describe the op, given what `read` made. If not, the op is kept
  /// like one of an unknown dialect, where those are allowed.
  bool (*covers)(const weir_op_spec *op, const weir_attr *attrs);
  /// The properties to print, for the op's declared attributes.
  const weir_attr *(*write)(const weir_op *op, const weir_attr *attrs);
} weir_generic_form;

WEIR_API const weir_interface weir_generic_form_interface;

/// Listed by a type that MLIR counts as shaped, so that text may have `dense<1.0> : TYPE`.
typedef struct weir_splat_form {
  /// NULL if the type has no scalar elements.
  const weir_type *(*element_type)(const weir_type *type);
  const weir_attr *(*splat)(const weir_type *type, const weir_attr *element);
} weir_splat_form;

WEIR_API const weir_interface weir_splat_form_interface;

/// An attribute that prints as `text : type`.
WEIR_API const weir_attr *weir_text_attr(weir_string text, const weir_type *type);
/// Whether Weir keeps `attr` only as the text that it was written with.
WEIR_API bool weir_attr_is_text(const weir_attr *attr);

#endif
