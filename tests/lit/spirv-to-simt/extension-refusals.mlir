// REQUIRES: current-spirv-headers
// RUN: not spv-opt %s --split-input-file --convert-spirv-to-simt 2>&1 | FileCheck %s

// An untyped pointer must not let a kernel write descriptors, or make up its own.
// CHECK: may only index an array of descriptors, as an array of blocks
!buffer = !spirv.type<UntypedPointerKHR(12)>
!blocks = !spirv.array<2 x !spirv.struct<(i32 [0]), Block>>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @many bind(0, 0) {data_type = !blocks} : !buffer
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @many : !buffer
    %1 = spirv.Constant 1 : i32
    spirv.Store "StorageBuffer" %0, %1 : (!buffer, i32) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// CHECK: an untyped pointer may not point to an array of descriptors
!buffer = !spirv.type<UntypedPointerKHR(12)>
!blocks = !spirv.array<2 x !spirv.struct<(i32 [0]), Block>>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @many bind(0, 0) {data_type = !blocks} : !buffer
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @many : !buffer
    %1 = spirv.mlir.operand !blocks
    %2 = spirv.KHR.UntypedAccessChain %1, %0 : (none, !buffer) -> !buffer
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// CHECK: an array of descriptors is not memory
!buffer = !spirv.type<UntypedPointerKHR(12)>
!blocks = !spirv.array<2 x !spirv.struct<(i32 [0]), Block>>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @data bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @data : !buffer
    %1 = spirv.mlir.operand !blocks
    %2 = spirv.Constant 1 : i32
    %3 = spirv.KHR.UntypedAccessChain %1, %0, %2 : (none, !buffer, i32) -> !buffer
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// CHECK: a derivative needs the execution mode DerivativeGroupQuads or DerivativeGroupLinear
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %0 = spirv.Constant 1.0 : f32
    %1 = spirv.DPdx %0 : (f32) -> f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 4, 1, 1
}

// -----

// CHECK: has a workgroup of 4 x 3 x 1, which DerivativeGroupQuads{{.*}} cannot divide into quads
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 4, 3, 1
  spirv.ExecutionMode @main "DerivativeGroupQuadsNV"
}

// -----

// CHECK: has the set and binding that are kept for printed messages
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @log bind(4294967295, 4294967294) : !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
