weir_add_module(specialize LIBRARY transforms DEPENDS spirv
  PASSES weir_spirv_specialize_pass weir_spirv_localize_private_pass
         weir_spirv_drop_non_semantic_pass)
