# How a folder becomes a target.

# The op tables hold tens of thousands of pointers, and loading them is most of a short run.
include(CheckLinkerFlag)
check_linker_flag(C "LINKER:--fatal-warnings,-z,pack-relative-relocs" WEIR_HAS_PACKED_RELOCATIONS)
if(WEIR_HAS_PACKED_RELOCATIONS)
  set(WEIR_QUICK_LOADING LINKER:-z,pack-relative-relocs)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/WeirGenerateOps.cmake)

# The IR is opaque, so without this each look at an op is a call. Static libraries do without, since
# they would then link only with the compiler that built them.
if(WEIR_LTO AND BUILD_SHARED_LIBS AND CMAKE_BUILD_TYPE STREQUAL Release)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES C)
endif()
add_compile_options(-fno-strict-aliasing) # Arenas hand the same memory out under many types.

add_custom_target(weir_generated_headers)

function(weir_set_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -fno-plt -fno-semantic-interposition $<$<BOOL:${WEIR_WERROR}>:-Werror>)
endfunction()

# weir_add_module(NAME LIBRARY lib [PUBLIC_API_ONLY] [DEPENDS module...] [PASSES def...] [DIALECTS def...])
#
# Compiles the C files of this folder, and of subfolders with no CMakeLists.txt, into the object
# library weir_NAME, which becomes part of libweir-LIB. It sees the include/ (public) and internal/
# (for Weir alone) folders of what it depends on, and no others. The tools offer PASSES and DIALECTS.
# With PUBLIC_API_ONLY it sees no internal/ folder, like code outside Weir.
function(weir_add_module name)
  cmake_parse_arguments(ARG "PUBLIC_API_ONLY" "LIBRARY" "DEPENDS;PASSES;DIALECTS" ${ARGN})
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
    set_target_properties(${library} PROPERTIES EXPORT_NAME ${ARG_LIBRARY}
      VERSION ${PROJECT_VERSION} SOVERSION ${WEIR_ABI_VERSION} INSTALL_RPATH "$ORIGIN")
    target_link_libraries(${library} PRIVATE m)
    # The keys of saved kernels cover the build ids.
    target_link_options(${library} PRIVATE LINKER:-Bsymbolic-functions,--build-id ${WEIR_QUICK_LOADING})
  endif()
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${module}>)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${folder}/include> $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)

  set(closure)
  foreach(dependency ${ARG_DEPENDS})
    if(NOT TARGET weir_${dependency})
      message(FATAL_ERROR "${name} may not use ${dependency}, which is not in an earlier layer")
    endif()
    if(ARG_PUBLIC_API_ONLY)
      target_link_libraries(${module} INTERFACE weir_${dependency})
      add_dependencies(${module} weir_${dependency})
    else()
      target_link_libraries(${module} PUBLIC weir_${dependency})
    endif()
    get_target_property(further weir_${dependency} WEIR_CLOSURE)
    list(APPEND closure weir_${dependency} ${further})
    get_target_property(other weir_${dependency} WEIR_LIBRARY)
    if(NOT other STREQUAL library)
      target_link_libraries(${library} PUBLIC ${other})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES closure)
  if(ARG_PUBLIC_API_ONLY)
    foreach(dependency ${closure})
      get_target_property(source ${dependency} SOURCE_DIR)
      get_target_property(binary ${dependency} BINARY_DIR)
      target_include_directories(${module} PRIVATE ${source}/include ${binary}/include)
    endforeach()
  endif()
  set_target_properties(${module} PROPERTIES WEIR_LIBRARY ${library} WEIR_CLOSURE "${closure}")
  if(EXISTS ${folder}/include) # Or else the headers that the module generates are internal too.
    set_property(TARGET ${library} APPEND PROPERTY WEIR_PUBLIC_FOLDERS
                 ${folder}/include ${CMAKE_CURRENT_BINARY_DIR}/include)
  endif()
  set_property(GLOBAL APPEND PROPERTY WEIR_MODULES ${name})
  set_property(GLOBAL APPEND PROPERTY WEIR_PASSES ${ARG_PASSES})
  set_property(GLOBAL APPEND PROPERTY WEIR_DIALECTS ${ARG_DIALECTS})
endfunction()

# Lets TARGET see the headers of the given modules, internal ones included, and links their libraries.
function(weir_use_modules target)
  foreach(module ${ARGN})
    get_target_property(library weir_${module} WEIR_LIBRARY)
    target_link_libraries(${target} PRIVATE ${library})
    target_include_directories(${target} PRIVATE
      $<TARGET_PROPERTY:weir_${module},INTERFACE_INCLUDE_DIRECTORIES>)
  endforeach()
endfunction()

# weir_add_program(NAME SOURCES file... DEPENDS module...)
function(weir_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPENDS" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  weir_set_compile_options(${name})
  weir_use_modules(${name} ${ARG_DEPENDS})
  target_link_libraries(${name} PRIVATE m)
endfunction()

# weir_generate_registry(TARGET PREFIX)
#
# Defines PREFIX_passes and PREFIX_dialects in TARGET: all that modules named since the last call.
function(weir_generate_registry target prefix)
  set(text "// Generated by weir_generate_registry().\n#include <weir/pass.h>\n")
  set(kinds pass dialect)
  set(plurals passes dialects)
  foreach(kind plural IN ZIP_LISTS kinds plurals)
    string(TOUPPER WEIR_${plural} property)
    get_property(names GLOBAL PROPERTY ${property})
    set_property(GLOBAL PROPERTY ${property} "")
    list(LENGTH names count)
    set(addresses "")
    foreach(name ${names})
      string(APPEND text "WEIR_API const weir_${kind}_def ${name};\n")
      string(APPEND addresses "&${name}, ")
    endforeach()
    string(APPEND text "static const weir_${kind}_def *const ${plural}[] = {${addresses}NULL};\n"
                       "const weir_${kind}_defs ${prefix}_${plural} = {${plural}, ${count}};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${prefix}.c CONTENT "${text}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${prefix}.c)
endfunction()
