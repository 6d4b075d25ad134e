cmake_minimum_required(VERSION 3.25)
project(Weir VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "A dialect conversion framework in C, and a SPIR-V compiler for CPUs")
# Goes up when programs and plugins that were built for earlier releases would no longer work.
set(WEIR_ABI_VERSION 1)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  option(BUILD_SHARED_LIBS "Build shared libraries" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
option(WEIR_INSTALL "Add the rules that install and package Weir" ${PROJECT_IS_TOP_LEVEL})
option(WEIR_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WEIR_WITH_LLVM "Build the parts that need LLVM: LLVM IR, objects and the JIT" ON)
option(WEIR_LTO "Optimise a shared Release build at link time" ${PROJECT_IS_TOP_LEVEL})
option(WEIR_WERROR "Treat warnings as errors" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Where ./dev puts current SPIR-V and Vulkan headers, which then come before the system's.
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_BINARY_DIR}/khronos)

include(GNUInstallDirs)
include(cmake/WeirModule.cmake)
if(WEIR_WITH_LLVM)
  include(cmake/WeirLLVM.cmake)
endif()

# In layers: a folder may use only those before it.
foreach(folder
    core runtime/dispatch
    dialects/spirv dialects/spirv/binary
    dialects/spirv/access_chain
    dialects/func dialects/llvm dialects/simt
    dialects/arith dialects/math dialects/index dialects/cf dialects/scf dialects/memref
    dialects/vector dialects/gpu
    passes/generic
    passes/spirv/flatten_regions passes/spirv/specialize passes/spirv/update_vce
    passes/spirv/upgrade_memory_model passes/spirv/resolve_input_refs passes/spirv/optimize
    passes/spirv/prepare_debugging
    conversions/unify_aliased_resource conversions/spirv_to_llvm
    conversions/spirv_to_simt passes/simt conversions/simt_to_llvm conversions/llvm_export
    passes/arith passes/vector passes/spirv/lower_abi conversions/scf_to_cf conversions/gpu_to_spirv
    passes/pipelines
    runtime/codegen runtime/vulkan
    tools/driver tools/spv-opt tools/spv-reduce tools/spv-run)
  add_subdirectory(${folder})
endforeach()

include(cmake/WeirInstall.cmake)
if(WEIR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
