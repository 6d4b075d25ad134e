// A module that claims logical addressing cannot slip in an unchecked access.
// RUN: spv-opt %s --spirv-to-cpu --verify-diagnostics
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Int64], []> {
  spirv.func @main() "None" {
    %bits = spirv.Constant 4096 : i64
    // expected-error @+1 {{gives a raw address, but the module's addressing model is Logical}}
    %address = spirv.ConvertUToPtr %bits : i64 to !spirv.ptr<i64, PhysicalStorageBuffer>
    spirv.Store "PhysicalStorageBuffer" %address, %bits ["Aligned", 8] : i64
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
