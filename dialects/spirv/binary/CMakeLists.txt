weir_add_module(spirv_binary LIBRARY dialects DEPENDS spirv)
