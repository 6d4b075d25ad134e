if(NOT TARGET weir-codegen)
  return()
endif()
# Not as a package, whose target a project that includes Weir may have from other headers.
set(least_patch 341)
set(patch 0)
find_path(vulkan_prefix share/vulkan/registry/vk.xml NO_CACHE)
if(EXISTS ${vulkan_prefix}/include/vulkan/vulkan_core.h)
  file(STRINGS ${vulkan_prefix}/include/vulkan/vulkan_core.h patch REGEX "^#define VK_HEADER_VERSION ")
  string(REGEX MATCH "[0-9]+" patch "${patch}")
endif()
if(patch LESS least_patch)
  message(NOTICE "The Vulkan driver is left out: it needs Vulkan-Headers 1.4.${least_patch} with "
                 "vk.xml, which ./dev build fetches.")
  return()
endif()
set(registry ${vulkan_prefix}/share/vulkan/registry/vk.xml)
add_library(weir_vulkan_headers INTERFACE)
target_include_directories(weir_vulkan_headers SYSTEM INTERFACE ${vulkan_prefix}/include)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

get_target_property(grammar_lacks weir_spirv WEIR_MISSING_FEATURES)
if(grammar_lacks)
  set(generator_flags --old-spirv-headers)
endif()
add_custom_command(OUTPUT registry.h registry.c
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/registry/generate.py ${registry}
          ${CMAKE_CURRENT_BINARY_DIR} ${generator_flags}
  DEPENDS registry/generate.py registry/extensions.txt ${registry} VERBATIM)
add_custom_target(weir_vulkan_registry DEPENDS registry.h registry.c)
add_dependencies(weir_generated_headers weir_vulkan_registry)

# The driver holds its own copy of what it uses of Weir and LLVM. A program may have loaded other
# versions, and binding a shared LLVM's symbols takes as long as compiling a shader.
get_target_property(objects weir_codegen WEIR_CLOSURE)
list(APPEND objects weir_codegen)
list(TRANSFORM objects REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
add_library(weir_vulkan_compiler STATIC ${objects})
set_target_properties(weir_vulkan_compiler PROPERTIES ARCHIVE_OUTPUT_DIRECTORY .)
target_include_directories(weir_vulkan_compiler INTERFACE
  $<TARGET_PROPERTY:weir-codegen,INTERFACE_INCLUDE_DIRECTORIES>)
if(WEIR_LLVM_ARCHIVES)
  target_link_libraries(weir_vulkan_compiler INTERFACE ${WEIR_LLVM_ARCHIVES})
else()
  message(STATUS "This LLVM cannot be linked statically, so the Vulkan driver loads the shared one")
  target_link_libraries(weir_vulkan_compiler INTERFACE weir_llvm_c m)
endif()

# Not a module of Weir but a client, which sees only the public headers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(weir-vulkan MODULE ${sources} registry.c)
add_dependencies(weir-vulkan weir_vulkan_registry)
weir_set_compile_options(weir-vulkan)
target_compile_options(weir-vulkan PRIVATE -Wno-unused-parameter) # Vulkan fixes the signatures.
target_compile_definitions(weir-vulkan PRIVATE _GNU_SOURCE VK_NO_PROTOTYPES
  WEIR_VERSION="${PROJECT_VERSION}"
  WEIR_VERSION_MAJOR=${PROJECT_VERSION_MAJOR} WEIR_VERSION_MINOR=${PROJECT_VERSION_MINOR})
target_include_directories(weir-vulkan PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(weir-vulkan PRIVATE weir_vulkan_compiler weir_vulkan_headers Threads::Threads)
# The loader opens and closes a driver several times, and LLVM should be loaded once.
target_link_options(weir-vulkan PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--build-id,-z,nodelete
  LINKER:--as-needed,--gc-sections,--wrap=__cxa_atexit ${WEIR_QUICK_LOADING})
set_target_properties(weir-vulkan PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# The manifest names the library relative to itself.
function(weir_write_manifest file library_folder manifest_folder)
  file(RELATIVE_PATH to_library ${manifest_folder} ${library_folder})
  configure_file(weir_icd.json.in ${file} @ONLY)
endfunction()
set(manifests ${PROJECT_BINARY_DIR}/share/vulkan/icd.d)
weir_write_manifest(${manifests}/weir_icd.json ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${manifests})
if(WEIR_INSTALL)
  weir_write_manifest(weir_icd.json ${CMAKE_INSTALL_FULL_LIBDIR}
                      ${CMAKE_INSTALL_FULL_DATADIR}/vulkan/icd.d)
  install(TARGETS weir-vulkan LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/weir_icd.json
          DESTINATION ${CMAKE_INSTALL_DATADIR}/vulkan/icd.d)
endif()
