weir_add_module(upgrade_memory_model LIBRARY transforms DEPENDS spirv
                PASSES weir_spirv_upgrade_memory_model_pass)
