if(TARGET weir_spirv_binary)
  set(binary spirv_binary)
endif()
weir_add_module(spirv_loader LIBRARY dialects DEPENDS core ${binary})
