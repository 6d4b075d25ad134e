weir_add_module(resolve_input_refs LIBRARY transforms DEPENDS spirv spirv_access_chain
                PASSES weir_spirv_resolve_input_refs_pass)
