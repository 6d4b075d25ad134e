weir_add_module(spirv_to_simt LIBRARY transforms DEPENDS core dispatch spirv llvm simt specialize spirv_to_llvm
                prepare_debugging generic_passes PASSES weir_spirv_to_simt_pass)
