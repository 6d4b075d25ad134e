weir_add_module(pipelines LIBRARY transforms
  DEPENDS flatten_regions generic_passes prepare_debugging specialize spirv_optimize update_vce
          resolve_input_refs spirv_binary spirv_to_simt simt_passes simt_to_llvm
  PASSES weir_spirv_optimize_pass weir_spirv_optimize_size_pass weir_spirv_legalize_hlsl_pass
         weir_spirv_to_cpu_pass)
