# Everything here is found by globbing:
#   dialects/NAME/     a module of libweir-test, whose passes and dialects test-opt offers
#   unit/NAME_test.c   a Check program; the other C files of unit/ are linked into each
#   vulkan/            Check programs that use the Vulkan driver
#   fuzz/              fuzz targets, and tests that run on all the modules of the other tests
#   images/            compare-images, which holds image kernels to a scalar reference
#   lit/, exec/        files with RUN lines (see lit.cfg.py)

file(GLOB test_module_lists CONFIGURE_DEPENDS dialects/*/CMakeLists.txt)
foreach(list_file ${test_module_lists})
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
get_property(all_modules GLOBAL PROPERTY WEIR_MODULES)
set(modules_without_llvm ${all_modules})
list(REMOVE_ITEM modules_without_llvm llvm_export codegen)

if(TARGET weir_driver)
  weir_add_program(test-opt SOURCES tools/test_opt.c DEPENDS ${modules_without_llvm})
  weir_generate_registry(test-opt test_registered)
endif()

if(TARGET weir_driver)
  add_subdirectory(fuzz)
endif()

if(TARGET weir-codegen)
  weir_add_program(compare-images SOURCES images/compare.c images/reference.c DEPENDS codegen)
endif()

# ---- C that tests or users compile. Never built here: it is listed so that lint knows its flags.

if(TARGET weir-codegen)
  add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/toy toy EXCLUDE_FROM_ALL)
  file(GLOB_RECURSE loose_sources exec/*.c lit/*.c bench/*.c ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
  list(FILTER loose_sources EXCLUDE REGEX "/toy/toy_|/programs/")
  add_library(loose_sources OBJECT EXCLUDE_FROM_ALL ${loose_sources})
  weir_use_modules(loose_sources ${all_modules})
  target_include_directories(loose_sources PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_target(example_headers)
  foreach(kernel squares total)
    set(source ${PROJECT_SOURCE_DIR}/docs/examples/aot/${kernel}.comp)
    add_custom_command(OUTPUT ${kernel}.h DEPENDS ${source}
      COMMAND glslangValidator --quiet -V --target-env vulkan1.1 ${source} -o ${kernel}.spv
      COMMAND spv-opt ${kernel}.spv --spirv-to-cpu -o ${kernel}.h)
    target_sources(example_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${kernel}.h)
  endforeach()
  set_target_properties(toy_toy_dialect_opgen PROPERTIES EXPORT_COMPILE_COMMANDS ON)
endif()

# ---- Unit tests

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CHECK IMPORTED_TARGET check)
endif()
if(CHECK_FOUND)
  find_package(Threads REQUIRED)
  file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
  file(GLOB unit_helpers CONFIGURE_DEPENDS unit/*.c)
  list(FILTER unit_helpers EXCLUDE REGEX "_test\\.c$")
  if(unit_helpers)
    add_library(unit_helpers STATIC ${unit_helpers})
    weir_set_compile_options(unit_helpers)
    weir_use_modules(unit_helpers ${modules_without_llvm})
    target_link_libraries(unit_helpers PRIVATE PkgConfig::CHECK)
  endif()
  foreach(source ${unit_tests})
    get_filename_component(name ${source} NAME_WE)
    file(STRINGS ${source} llvm_includes REGEX "#include <(llvm-c/|weir/(jit|emit|llvm_export)\\.h)")
    if(NOT llvm_includes)
      set(test_modules ${modules_without_llvm})
    elseif(TARGET weir-codegen)
      set(test_modules ${all_modules})
    else()
      continue()
    endif()
    weir_add_program(${name} SOURCES ${source} DEPENDS ${test_modules})
    target_link_libraries(${name} PRIVATE
      $<TARGET_NAME_IF_EXISTS:unit_helpers> PkgConfig::CHECK Threads::Threads)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT CK_DEFAULT_TIMEOUT=120)
  endforeach()
  if(TARGET weir-vulkan)
    add_subdirectory(vulkan)
  endif()
else()
  message(WARNING "The unit tests need Check and pkg-config (Debian: check, pkgconf)")
  add_test(NAME unit COMMAND ${CMAKE_COMMAND} -E echo "Check is not installed")
  set_tests_properties(unit PROPERTIES SKIP_REGULAR_EXPRESSION "not installed")
endif()

# ---- Tests with RUN lines

set(llvm_tool_folders ${WEIR_LLVM_TOOLS_DIR})
foreach(version 22 21 20 19)
  list(APPEND llvm_tool_folders /usr/lib/llvm-${version}/bin /usr/lib/llvm-${version}/build/utils/lit)
endforeach()
find_program(WEIR_LIT NAMES lit llvm-lit lit.py HINTS ${llvm_tool_folders})
find_program(WEIR_FILECHECK FileCheck HINTS ${llvm_tool_folders})
find_package(Python3 COMPONENTS Interpreter)
if(WEIR_LIT AND WEIR_FILECHECK AND Python3_FOUND)
  get_filename_component(filecheck_folder ${WEIR_FILECHECK} DIRECTORY)
  if(TARGET weir-codegen)
    set(has_codegen True)
  else()
    set(has_codegen False)
  endif()
  if(TARGET vulkan_harness)
    set(has_vulkan True)
  else()
    set(has_vulkan False)
  endif()
  get_target_property(spirv_grammar weir_spirv WEIR_GRAMMAR_DIGEST)
  get_target_property(missing_spirv_features weir_spirv WEIR_MISSING_FEATURES)
  configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
  # build/bin/weir-lit tests/lit/AREA runs a part of the tests.
  file(CONFIGURE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weir-lit @ONLY CONTENT [[
#!/bin/sh
exec "@Python3_EXECUTABLE@" "@WEIR_LIT@" -sv -D "site=@CMAKE_CURRENT_BINARY_DIR@/lit.site.cfg.py" "$@"
]])
  file(CHMOD ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weir-lit
       PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  foreach(suite lit exec fuzz)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
      add_test(NAME ${suite} COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weir-lit --show-unsupported
                                     ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
    endif()
  endforeach()
else()
  message(WARNING "Most tests need lit, FileCheck and Python 3 (Debian: llvm-22-tools)")
  add_test(NAME lit COMMAND ${CMAKE_COMMAND} -E echo "lit or FileCheck is not installed")
  set_tests_properties(lit PROPERTIES SKIP_REGULAR_EXPRESSION "not installed")
endif()
