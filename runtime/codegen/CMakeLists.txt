if(TARGET weir_llvm_export)
  find_package(Threads REQUIRED)
  weir_add_module(codegen LIBRARY codegen
                  DEPENDS core llvm simt spirv spirv_binary llvm_export dispatch pipelines)
  target_compile_definitions(weir_codegen PRIVATE _GNU_SOURCE)
  target_link_libraries(weir-codegen PRIVATE Threads::Threads)
endif()
