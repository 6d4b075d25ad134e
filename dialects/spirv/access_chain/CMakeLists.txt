weir_add_module(spirv_access_chain LIBRARY dialects DEPENDS spirv)
