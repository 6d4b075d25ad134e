weir_add_program(spv-opt SOURCES main.c DEPENDS driver)
if(TARGET weir-codegen)
  add_dependencies(spv-opt weir-codegen)
endif()
