# How a folder becomes a target.

function(weir_set_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -fno-plt -fno-semantic-interposition $<$<BOOL:${WEIR_WERROR}>:-Werror>)
endfunction()

# weir_add_module(NAME LIBRARY lib [DEPENDS module...] [PASSES def...] [DIALECTS def...])
#
# Compiles the C files of this folder, and of subfolders with no CMakeLists.txt, into the object
# library weir_NAME, which becomes part of libweir-LIB. It sees the include/ (public) and internal/
# (for Weir alone) folders of what it depends on, and no others. The tools offer PASSES and DIALECTS.
function(weir_add_module name)
  cmake_parse_arguments(ARG "" "LIBRARY" "DEPENDS;PASSES;DIALECTS" ${ARGN})
  set(folder ${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} *.c)
  file(GLOB nested CONFIGURE_DEPENDS RELATIVE ${folder} */CMakeLists.txt)
  foreach(list_file ${nested})
    get_filename_component(subfolder ${list_file} DIRECTORY)
    list(FILTER sources EXCLUDE REGEX "^${subfolder}/")
  endforeach()

  set(module weir_${name})
  add_library(${module} OBJECT ${sources})
  weir_set_compile_options(${module})
  target_include_directories(${module}
    PUBLIC ${folder}/include ${folder}/internal ${CMAKE_CURRENT_BINARY_DIR}/include
    PRIVATE ${folder} ${CMAKE_CURRENT_BINARY_DIR})

  set(library weir-${ARG_LIBRARY})
  if(NOT TARGET ${library})
    add_library(${library})
    add_library(Weir::${ARG_LIBRARY} ALIAS ${library})
    target_link_libraries(${library} PRIVATE m)
    target_link_options(${library} PRIVATE LINKER:-Bsymbolic-functions)
  endif()
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${module}>)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${folder}/include> $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)

  set(closure)
  foreach(dependency ${ARG_DEPENDS})
    if(NOT TARGET weir_${dependency})
      message(FATAL_ERROR "${name} may not use ${dependency}, which is not in an earlier layer")
    endif()
    target_link_libraries(${module} PUBLIC weir_${dependency})
    get_target_property(further weir_${dependency} WEIR_CLOSURE)
    list(APPEND closure weir_${dependency} ${further})
    get_target_property(other weir_${dependency} WEIR_LIBRARY)
    if(NOT other STREQUAL library)
      target_link_libraries(${library} PUBLIC ${other})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES closure)
  set_target_properties(${module} PROPERTIES WEIR_LIBRARY ${library} WEIR_CLOSURE "${closure}")
  set_property(GLOBAL APPEND PROPERTY WEIR_PASSES ${ARG_PASSES})
  set_property(GLOBAL APPEND PROPERTY WEIR_DIALECTS ${ARG_DIALECTS})
endfunction()

# weir_generate_ops(TARGET DEF file.def DIALECT c_name HEADER path/ops.h [DEPENDS file...])
#
# Prints the dialect's builders and accessors to include/HEADER in the build folder.
function(weir_generate_ops target)
  cmake_parse_arguments(ARG "" "DEF;DIALECT;HEADER" "DEPENDS" ${ARGN})
  get_filename_component(def ${ARG_DEF} ABSOLUTE)
  set(generator ${ARG_DIALECT}_opgen)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/include/${ARG_HEADER})
  get_filename_component(header_folder ${header} DIRECTORY)
  file(MAKE_DIRECTORY ${header_folder})

  add_executable(${generator} ${PROJECT_SOURCE_DIR}/cmake/opgen.c ${ARG_DEPENDS})
  set_target_properties(${generator} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(${generator} PRIVATE
    WEIR_GENERATING_HEADER WEIR_DEF_FILE="${def}" WEIR_DIALECT=${ARG_DIALECT})
  target_compile_options(${generator} PRIVATE -O0)
  target_include_directories(${generator} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/internal
    ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include)
  get_target_property(closure ${target} WEIR_CLOSURE)
  if(closure)
    target_link_libraries(${generator} PRIVATE ${closure} m)
  else()
    target_link_libraries(${generator} PRIVATE Weir::core)
  endif()

  # Through a copy, so that an unchanged header rebuilds nothing.
  set(printed ${CMAKE_CURRENT_BINARY_DIR}/${generator}.out)
  add_custom_command(OUTPUT ${printed} BYPRODUCTS ${header}
    COMMAND ${generator} ${printed}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${printed} ${header}
    DEPENDS ${generator} COMMENT "Generating ${ARG_HEADER}")
  add_custom_target(${generator}_header DEPENDS ${printed})
  add_dependencies(${target} ${generator}_header)
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
endfunction()
