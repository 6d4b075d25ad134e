weir_add_module(update_vce LIBRARY transforms DEPENDS spirv
                PASSES weir_spirv_update_vce_pass weir_spirv_trim_capabilities_pass)
