weir_add_module(spirv_to_llvm LIBRARY transforms DEPENDS llvm spirv flatten_regions
                PASSES weir_convert_spirv_to_llvm_pass)
