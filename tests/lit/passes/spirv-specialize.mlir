// RUN: spv-opt %s --split-input-file --spirv-specialize --verify-diagnostics | FileCheck %s --implicit-check-not=SpecConstant

!node = !spirv.struct<Node, (!spirv.array<@length x i32, stride=4> [0], !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [64])>
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.SpecConstantOp @length = IAdd(@scope, 1 : i32) : i32
  spirv.SpecConstant @scope spec_id(0) = 2 : i32
  spirv.SpecConstantOp @by_zero = UDiv(@length, 0 : i32) : i32
  spirv.SpecConstantComposite @pair (@scope, @length) : !spirv.array<2 x i32>
  spirv.SpecConstantOp @changed = CompositeInsert(7 : i32, @pair, 0) : !spirv.array<2 x i32>

  // CHECK: @f(%arg0: !spirv.ptr<!spirv.struct<Node distinct 1, (!spirv.array<3 x i32, stride=4> [0], !spirv.ptr<!spirv.struct<Node distinct 1>,
  // CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>
  // CHECK: spirv.Constant [7 : i32, 3 : i32]
  // CHECK: %[[THREE:.*]] = spirv.Constant 3 : i32
  // CHECK: spirv.IMul %[[THREE]], %[[THREE]]
  spirv.func @f(%list: !spirv.ptr<!node, PhysicalStorageBuffer>) -> i32 "None" {
    spirv.ControlBarrier <@scope>, <@scope>, <None>
    %0 = spirv.mlir.referenceof @changed : !spirv.array<2 x i32>
    %1 = spirv.mlir.referenceof @by_zero : i32
    %2 = spirv.SpecConstantOperation wraps "spirv.IMul"(%1, %1) : (i32, i32) -> i32
    spirv.ReturnValue %2 : i32
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstantOp @first = IAdd(@second, 1 : i32) : i32
  // expected-error @+1 {{depends on its own value}}
  spirv.SpecConstantOp @second = IAdd(@first, 1 : i32) : i32
}
