weir_add_module(core LIBRARY core)
configure_file(version.h.in include/weir/version.h @ONLY)
target_link_libraries(weir-core PRIVATE ${CMAKE_DL_LIBS})
