weir_add_module(gpu_to_spirv LIBRARY transforms PUBLIC_API_ONLY
  DEPENDS gpu arith_passes vector_passes scf_to_cf lower_abi update_vce
  PASSES weir_arith_to_spirv_pass weir_math_to_spirv_pass weir_index_to_spirv_pass
         weir_cf_to_spirv_pass weir_scf_to_spirv_pass weir_func_to_spirv_pass
         weir_memref_to_spirv_pass weir_vector_to_spirv_pass weir_gpu_to_spirv_pass
         weir_map_memref_storage_class_pass weir_spirv_attach_target_pass weir_gpu_lower_to_spirv_pass)
