// A struct may have no members, and its constant then no constituents.
// RUN: spv-opt %s --spirv-specialize=spec=0=9 | FileCheck %s --implicit-check-not=SpecConstant

spirv.module Logical GLSL450 {
  spirv.SpecConstant @n spec_id(0) = 4 : i32
  spirv.SpecConstantComposite @unit () : !spirv.struct<()>
  spirv.SpecConstantComposite @units (@unit, @unit) : !spirv.array<2 x !spirv.struct<()>>
  spirv.SpecConstantComposite @tagged (@units, @n) : !spirv.struct<(!spirv.array<2 x !spirv.struct<()>>, i32)>
  spirv.SpecConstantOp @number = CompositeExtract(@tagged, 1) : i32
  // CHECK: spirv.Constant 9 : i32
  spirv.func @f() -> i32 "None" {
    %0 = spirv.mlir.referenceof @number : i32
    spirv.ReturnValue %0 : i32
  }
}
