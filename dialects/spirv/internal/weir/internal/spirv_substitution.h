// Carries a weir_substitution into the bodies of SPIR-V's structs.
#ifndef WEIR_INTERNAL_SPIRV_SUBSTITUTION_H
#define WEIR_INTERNAL_SPIRV_SUBSTITUTION_H

#include <weir/dialect/spirv.h>
#include <weir/internal/ir.h>

typedef struct weir_spirv_substitution {
  weir_substitution core;
  /// Whether `core` replaces this attribute. If it is a decoration, structs lose it instead.
  bool (*changes)(const weir_attr *attr, void *data);
  bool (*changes_type)(const weir_type *type); ///< Likewise. Either may be NULL.
  const weir_op *current;                      ///< Where a fault is reported.
  weir_status status;

  weir_map nodes, structs;
  unsigned struct_depth;
} weir_spirv_substitution;

/// For the `type` function of `core`. Gives back any type but a struct as it is.
WEIR_API const weir_type *weir_spirv_substitute_struct(weir_spirv_substitution *owner,
                                                       const weir_type *type);

#endif
