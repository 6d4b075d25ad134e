weir_add_module(spirv_to_llvm LIBRARY transforms DEPENDS llvm spirv flatten_regions
                PASSES weir_convert_spirv_to_llvm_pass)

# An op exists only if the grammar has its instruction.
get_target_property(spirv_build weir_spirv BINARY_DIR)
foreach(opcode ABORT_KHR FMA_KHR GROUP_NON_UNIFORM_QUAD_ALL_KHR)
  file(STRINGS ${spirv_build}/include/weir/dialect/spirv_enums.h found REGEX _OPCODE_${opcode})
  if(found)
    target_compile_definitions(weir_spirv_to_llvm PUBLIC WEIR_SPIRV_HAS_${opcode})
  endif()
endforeach()
