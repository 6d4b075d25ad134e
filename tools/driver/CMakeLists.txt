get_property(modules GLOBAL PROPERTY WEIR_MODULES)
list(REMOVE_ITEM modules llvm_export codegen dispatch)
weir_add_module(driver LIBRARY driver DEPENDS ${modules})
weir_generate_registry(weir_driver weir_registered)
target_compile_definitions(weir_driver PRIVATE _GNU_SOURCE WEIR_VERSION_TEXT="${PROJECT_VERSION}")
target_include_directories(weir_driver PRIVATE ${PROJECT_SOURCE_DIR}/runtime/codegen/include
  ${PROJECT_SOURCE_DIR}/runtime/codegen/internal ${PROJECT_SOURCE_DIR}/runtime/dispatch/include)
target_link_libraries(weir-driver PRIVATE ${CMAKE_DL_LIBS})
if(NOT BUILD_SHARED_LIBS)
  target_link_options(weir-driver INTERFACE LINKER:--export-dynamic) # For plugins.
endif()

if(TARGET weir-codegen AND BUILD_SHARED_LIBS)
  target_compile_definitions(weir_driver PRIVATE
    WEIR_CODEGEN_FILE="$<TARGET_SONAME_FILE_NAME:weir-codegen>")
elseif(TARGET weir-codegen)
  target_compile_definitions(weir_driver PRIVATE WEIR_CODEGEN_LINKED)
  weir_use_modules(weir_driver codegen)
  target_link_libraries(weir-driver PRIVATE weir-codegen)
endif()
