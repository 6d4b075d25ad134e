weir_add_module(scf_to_cf LIBRARY transforms PUBLIC_API_ONLY DEPENDS scf cf PASSES weir_scf_to_cf_pass)
