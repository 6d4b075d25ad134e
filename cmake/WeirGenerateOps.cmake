# weir_generate_ops(TARGET DEF file.def DIALECT c_name HEADER path/ops.h [DEPENDS file...])
#
# Prints the dialect's builders and accessors to include/HEADER in the build folder. This
# file and opgen.c are installed, for dialects outside Weir.
function(weir_generate_ops target)
  cmake_parse_arguments(ARG "" "DEF;DIALECT;HEADER" "DEPENDS" ${ARGN})
  if(NOT ARG_DEF OR NOT ARG_DIALECT OR NOT ARG_HEADER OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Expected weir_generate_ops(TARGET DEF file DIALECT c_name HEADER file)")
  endif()
  get_filename_component(def ${ARG_DEF} ABSOLUTE)
  set(generator ${target}_${ARG_DIALECT}_opgen)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/include/${ARG_HEADER})
  get_filename_component(header_folder ${header} DIRECTORY)
  file(MAKE_DIRECTORY ${header_folder})

  add_executable(${generator} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/opgen.c ${ARG_DEPENDS})
  set_target_properties(${generator} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(${generator} PRIVATE
    WEIR_GENERATING_HEADER WEIR_DEF_FILE="${def}" WEIR_DIALECT=${ARG_DIALECT})
  target_compile_options(${generator} PRIVATE -O0)
  target_include_directories(${generator} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/internal
    ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include)
  get_target_property(closure ${target} WEIR_CLOSURE)
  if(closure) # One of Weir's own modules, whose library cannot be linked yet.
    target_link_libraries(${generator} PRIVATE ${closure} m)
  else()
    target_link_libraries(${generator} PRIVATE Weir::dialects)
    target_include_directories(${generator} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  endif()

  # Through a copy, so that an unchanged header rebuilds nothing.
  set(printed ${CMAKE_CURRENT_BINARY_DIR}/${generator}.out)
  add_custom_command(OUTPUT ${printed} BYPRODUCTS ${header}
    COMMAND ${generator} ${printed}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${printed} ${header}
    DEPENDS ${generator} COMMENT "Generating ${ARG_HEADER}")
  add_custom_target(${generator}_header DEPENDS ${printed})
  add_dependencies(${target} ${generator}_header)
  if(TARGET weir_generated_headers)
    add_dependencies(weir_generated_headers ${generator}_header)
  endif()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
endfunction()
