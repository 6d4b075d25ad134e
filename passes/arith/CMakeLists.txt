weir_add_module(arith_passes LIBRARY transforms PUBLIC_API_ONLY DEPENDS index vector scf
                PASSES weir_arith_expand_pass weir_arith_emulate_wide_int_pass)
