# Finds LLVM's C API, versions 19 to 22, as the target weir_llvm_c. Set WEIR_LLVM_CONFIG to choose.

find_program(WEIR_LLVM_CONFIG
  NAMES llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config
  DOC "The llvm-config of the LLVM to use")

function(weir_ask_llvm_config variable)
  execute_process(COMMAND ${WEIR_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

# Sets WEIR_LLVM_ARCHIVES to what links the JIT statically, if this LLVM has that.
function(weir_find_llvm_archives)
  set(components all-targets orcjit passes)
  weir_ask_llvm_config(built --components)
  if(built MATCHES perfjitevents)
    list(APPEND components perfjitevents)
  endif()
  weir_ask_llvm_config(answer --link-static --libfiles --system-libs ${components})
  if(NOT answer)
    return()
  endif()
  separate_arguments(CMAKE_REQUIRED_LIBRARIES UNIX_COMMAND "${answer} -lstdc++")
  # Debian's LLVM brings these libraries but not their development packages.
  list(TRANSFORM CMAKE_REQUIRED_LIBRARIES REPLACE "^-l(z|zstd)$" "-l:lib\\1.so.1")
  include(CheckFunctionExists)
  check_function_exists(LLVMCreateMessage WEIR_HAS_STATIC_LLVM_${WEIR_LLVM_VERSION})
  if(WEIR_HAS_STATIC_LLVM_${WEIR_LLVM_VERSION})
    set(WEIR_LLVM_ARCHIVES ${CMAKE_REQUIRED_LIBRARIES} PARENT_SCOPE)
  endif()
endfunction()

if(WEIR_LLVM_CONFIG)
  weir_ask_llvm_config(WEIR_LLVM_VERSION --version)
  weir_ask_llvm_config(WEIR_LLVM_INCLUDE_DIR --includedir)
  weir_ask_llvm_config(WEIR_LLVM_TOOLS_DIR --bindir)
  weir_ask_llvm_config(WEIR_LLVM_LIBRARY --link-shared --libfiles)
endif()

if(WEIR_LLVM_VERSION VERSION_GREATER_EQUAL 19 AND WEIR_LLVM_VERSION VERSION_LESS 23
   AND EXISTS "${WEIR_LLVM_INCLUDE_DIR}/llvm-c/Core.h" AND EXISTS "${WEIR_LLVM_LIBRARY}")
  message(STATUS "Using LLVM ${WEIR_LLVM_VERSION}")
  add_library(weir_llvm_c INTERFACE IMPORTED GLOBAL)
  target_include_directories(weir_llvm_c INTERFACE ${WEIR_LLVM_INCLUDE_DIR})
  target_link_libraries(weir_llvm_c INTERFACE ${WEIR_LLVM_LIBRARY})
  weir_find_llvm_archives()
else()
  unset(WEIR_LLVM_CONFIG CACHE) # So that the next configuration searches again.
  message(WARNING "No LLVM 19 to 22 with headers and a shared library was found (Debian: "
                  "llvm-22-dev), so spv-run and the LLVM outputs of spv-opt are left out. "
                  "Set WEIR_LLVM_CONFIG, or -DWEIR_WITH_LLVM=OFF to silence this.")
endif()
