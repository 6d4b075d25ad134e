weir_add_module(pipelines LIBRARY transforms
  DEPENDS flatten_regions generic_passes specialize spirv_optimize spirv_to_simt simt_passes simt_to_llvm
  PASSES weir_spirv_to_cpu_pass)
