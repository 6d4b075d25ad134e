weir_add_module(spirv_to_simt LIBRARY transforms DEPENDS core spirv llvm simt spirv_to_llvm
                PASSES weir_spirv_to_simt_pass weir_spirv_drop_non_semantic_pass)
