// RUN: spv-opt %s --convert-spirv-to-simt --split-input-file --verify-diagnostics | FileCheck %s
// A required number of subgroups settles their size.

// CHECK: simt.kernel @k local_size [96, 1, 1] {{.*}}subgroup_size = 32
spirv.module Physical64 OpenCL {
  spirv.func @k() "None" { spirv.Return }
  spirv.EntryPoint "Kernel" @k
  spirv.ExecutionMode @k "LocalSize", 96, 1, 1
  spirv.ExecutionMode @k "SubgroupsPerWorkgroup", 3
}

// -----

spirv.module Physical64 OpenCL {
  spirv.func @k() "None" { spirv.Return }
  // expected-error @+1 {{requires 5 subgroups in a workgroup, which no subgroup size from 8 to 64 gives}}
  spirv.EntryPoint "Kernel" @k
  spirv.ExecutionMode @k "LocalSize", 96, 1, 1
  spirv.ExecutionMode @k "SubgroupsPerWorkgroup", 5
}

// -----

// So does the attribute that MLIR gives an entry function.
// CHECK: simt.kernel @k local_size [64, 1, 1] {{.*}}subgroup_size = 16
spirv.module Logical GLSL450 {
  spirv.func @k() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 16>} {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @k
  spirv.ExecutionMode @k "LocalSize", 64, 1, 1
}
