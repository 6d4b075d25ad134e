// Lowers the SPIR-V dialect to the llvm dialect, as scalar functions and plain globals.
// docs/spirv-to-llvm.md says what becomes of each construct.
#ifndef WEIR_CONVERSION_SPIRV_TO_LLVM_H
#define WEIR_CONVERSION_SPIRV_TO_LLVM_H

#include <weir/conversion.h>
#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// --convert-spirv-to-llvm
WEIR_API const weir_pass_def weir_convert_spirv_to_llvm_pass;

/// weir_llvm_type_converter with SPIR-V's pointers, arrays, matrices and structs. It reads no
/// `data`.
WEIR_API const weir_type_converter weir_spirv_to_llvm_type_converter;

/// For a conversion with that converter and its own idea of memory: the patterns for constants,
/// arithmetic, casts, composites, GLSL's and OpenCL's functions, and branches. They read no `data`.
/// Modf and Frexp leave a spirv.Store, and returns are left out.
WEIR_API const weir_patterns weir_spirv_value_to_llvm_patterns;

WEIR_END_DECLS
#endif
