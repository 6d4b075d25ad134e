weir_add_module(lower_abi LIBRARY transforms PUBLIC_API_ONLY DEPENDS spirv
                PASSES weir_spirv_lower_abi_attrs_pass weir_spirv_structurize_pass)
