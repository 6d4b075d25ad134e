weir_add_module(vector_passes LIBRARY transforms PUBLIC_API_ONLY DEPENDS vector scf math
                PASSES weir_vector_unroll_pass)
