// MLIR's attributes for targets, and for functions that are yet to become entry points.
#ifndef WEIR_DIALECT_SPIRV_ABI_H
#define WEIR_DIALECT_SPIRV_ABI_H

#include <weir/dialect/spirv.h>

WEIR_BEGIN_DECLS

/// On a module: attribute 0 is a #spirv.vce, and attribute 1 the limits.
WEIR_API const weir_attr_def weir_spirv_target_env_attr_def;
/// On a parameter: its integers are the set, the binding and perhaps a storage class.
WEIR_API const weir_attr_def weir_spirv_interface_var_abi_attr_def;
/// Records, whose attributes are keys and values in turn. The first is on a function.
WEIR_API const weir_attr_def weir_spirv_entry_point_abi_attr_def,
    weir_spirv_resource_limits_attr_def;

/// NULL if the record lacks the key, and for NULL.
static inline const weir_attr *weir_spirv_record_value(const weir_attr *record, const char *key) {
  const weir_params *params = record ? weir_attr_params(record) : NULL;
  for (size_t i = 0; params && i + 1 < params->attrs.count; i += 2)
    if (weir_string_equal(weir_attr_string(params->attrs.at[i]), weir_str(key)))
      return params->attrs.at[i + 1];
  return NULL;
}

WEIR_END_DECLS
#endif
