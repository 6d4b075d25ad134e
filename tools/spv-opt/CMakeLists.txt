if(BUILD_SHARED_LIBS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  # Loading the libraries would take a quarter of a short run, so spv-opt holds their code itself.
  # It exports their symbols, and so plugins and the code generator use its copy, never a second.
  # (ASan would take the unused second copy for a breach of the one-definition rule.)
  add_executable(spv-opt main.c)
  weir_set_compile_options(spv-opt)
  get_target_property(modules weir_driver WEIR_CLOSURE)
  target_link_libraries(spv-opt PRIVATE weir_driver ${modules} m ${CMAKE_DL_LIBS})
  target_link_options(spv-opt PRIVATE ${WEIR_QUICK_LOADING})
  include(GNUInstallDirs)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(spv-opt PROPERTIES ENABLE_EXPORTS ON
    BUILD_RPATH "$ORIGIN/../lib" INSTALL_RPATH "$ORIGIN/${to_libraries}")
else()
  weir_add_program(spv-opt SOURCES main.c DEPENDS driver)
endif()

if(TARGET weir-codegen)
  add_dependencies(spv-opt weir-codegen)
endif()
