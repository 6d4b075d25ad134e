// RUN: spv-opt %s --spirv-lower-abi-attrs | FileCheck %s
// RUN: not spv-opt %s --emit=spirv -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNLOWERED

// CHECK: spirv.GlobalVariable @k_arg_0 bind(1, 2) : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
// CHECK: spirv.func @k()
// CHECK: spirv.Load "Uniform"
// CHECK: spirv.EntryPoint "GLCompute" @k
// CHECK: spirv.ExecutionMode @k "LocalSize", 8, 2, 1
// UNLOWERED: 'spirv.func' op is not yet an entry point; run --spirv-lower-abi-attrs
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @k(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2), Uniform>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1]>} {
    spirv.Return
  }
}
