// What the files on types share.
#ifndef WEIR_SPIRV_TYPES_H
#define WEIR_SPIRV_TYPES_H

#include <weir/dialect/spirv.h>

/// As in SPIR-V's own limits.
#define WEIR_SPIRV_MAX_TYPE_DEPTH 255

/// An array attribute of the decorations in order of kind, or NULL if there are none.
const weir_attr *weir_spirv_sorted_decorations(weir_context *ctx, weir_attrs decorations);
weir_attrs weir_spirv_struct_decorations(const weir_type *type);

extern const weir_implementation weir_spirv_aggregate_parts;

#endif
