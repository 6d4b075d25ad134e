weir_add_module(spirv_to_llvm LIBRARY transforms DEPENDS llvm spirv flatten_regions
                PASSES weir_convert_spirv_to_llvm_pass)

# An op exists only if the grammar has its instruction.
get_target_property(spirv_build weir_spirv BINARY_DIR)
file(STRINGS ${spirv_build}/include/weir/dialect/spirv_enums.h fma REGEX WEIR_SPIRV_OPCODE_FMA_KHR)
if(fma)
  target_compile_definitions(weir_spirv_to_llvm PRIVATE WEIR_SPIRV_HAS_FMA_KHR)
endif()
