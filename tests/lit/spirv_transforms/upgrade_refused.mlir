// RUN: spv-opt %s --spirv-upgrade-memory-model --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: spirv.module Physical64 OpenCL
// CHECK: {volatile}
spirv.module Physical64 OpenCL {
  spirv.GlobalVariable @flag {volatile} : !spirv.ptr<i32, CrossWorkgroup>
}

// -----

// expected-error @+1 {{the Vulkan memory model needs Logical or PhysicalStorageBuffer64 addressing}}
spirv.module Physical64 GLSL450 {
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @fence(%scope: i32, %semantics: i32) "None" {
    // expected-error @+1 {{its scope or semantics is computed at run time}}
    spirv.RawInstruction <MemoryBarrier>(%scope, %semantics) : (i32, i32) -> ()
    spirv.Return
  }
}
