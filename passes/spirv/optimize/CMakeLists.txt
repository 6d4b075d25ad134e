weir_add_module(spirv_optimize LIBRARY transforms DEPENDS spirv
  PASSES weir_spirv_coalesce_variables_pass weir_spirv_remove_unused_pass
         weir_spirv_simplify_cfg_pass weir_spirv_unroll_pass weir_spirv_simplify_pass
         weir_spirv_forward_copies_pass weir_spirv_trim_components_pass
         weir_spirv_trim_members_pass weir_spirv_trim_parameters_pass)
