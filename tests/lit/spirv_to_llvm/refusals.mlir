// RUN: spv-opt %s --convert-spirv-to-llvm --split-input-file --verify-diagnostics

spirv.module Logical GLSL450 {
  spirv.SpecConstant @size = 4 : i32
  spirv.func @unspecialized() -> i32 "None" {
    // expected-error @+2 {{failed to legalize operation 'spirv.mlir.referenceof'}}
    // expected-note @+1 {{@size has no value until --spirv-specialize has run}}
    %0 = spirv.mlir.referenceof @size : i32
    spirv.ReturnValue %0 : i32
  }
}
// -----
spirv.module Logical GLSL450 {
  // expected-error @+2 {{failed to legalize operation 'spirv.GlobalVariable'}}
  // expected-note @+1 {{it is opaque}}
  spirv.GlobalVariable @picture : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>, UniformConstant>
}
// -----
!Buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>
spirv.func @length(%p: !Buffer) "None" {
  // expected-error @+2 {{failed to legalize operation 'spirv.ArrayLength'}}
  // expected-note @+1 {{does not carry its buffer's size}}
  %0 = spirv.ArrayLength %p {array_member = 0 : i32} : (!Buffer) -> i32
  spirv.Return
}
// -----
!Buffer = !spirv.struct<(!spirv.rtarray<f32>)>
!Buffers = !spirv.ptr<!spirv.array<2 x !Buffer>, StorageBuffer>
spirv.func @descriptor_array(%p: !Buffers, %i: i32) "None" {
  // expected-error @+2 {{failed to legalize operation 'spirv.AccessChain'}}
  // expected-note @+1 {{have no size}}
  %0 = spirv.AccessChain %p[%i] : !Buffers, i32 -> !spirv.ptr<!Buffer, StorageBuffer>
  spirv.Return
}
// -----
!Bool = !spirv.ptr<i1, Function>
spirv.func @callee(!Bool) "None"
spirv.func @passes_bool_component(%i: i32) "None" {
  %v = spirv.Variable : !spirv.ptr<vector<2xi1>, Function>
  // expected-error @+2 {{failed to legalize operation 'spirv.AccessChain'}}
  // expected-note @+1 {{can only be loaded from or stored to}}
  %0 = spirv.AccessChain %v[%i] : !spirv.ptr<vector<2xi1>, Function>, i32 -> !Bool
  spirv.FunctionCall @callee(%0) : (!Bool) -> ()
  spirv.Return
}
// -----
!Huge = !spirv.array<4000000000 x !spirv.array<4000000000 x i32>>
spirv.func @huge_variable() "None" {
  // expected-error @+2 {{failed to legalize operation 'spirv.Variable'}}
  // expected-note @+1 {{too large}}
  %v = spirv.Variable : !spirv.ptr<!Huge, Function>
  spirv.Return
}
// -----
spirv.func @huge_constant() "None" {
  // expected-error @+1 {{a constant may have 4194304 parts at most}}
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : !spirv.array<4000000000 x i32>
  spirv.Return
}
