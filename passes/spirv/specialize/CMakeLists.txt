weir_add_module(specialize LIBRARY transforms DEPENDS spirv generic_passes
  PASSES weir_spirv_specialize_pass weir_spirv_localize_private_pass
         weir_spirv_drop_non_semantic_pass weir_spirv_set_spec_defaults_pass
         weir_spirv_strip_debug_pass weir_spirv_strip_non_semantic_pass)
