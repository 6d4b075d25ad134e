weir_add_module(flatten_regions LIBRARY transforms DEPENDS spirv
  PASSES weir_spirv_flatten_regions_pass)
