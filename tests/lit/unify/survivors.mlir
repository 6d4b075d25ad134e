// RUN: spv-opt %s --spirv-unify-aliased-resource --verify-diagnostics | FileCheck %s --implicit-check-not=spirv.GlobalVariable

!floats = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!words = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>
!sampler = !spirv.ptr<!spirv.type<Sampler>, UniformConstant>
!record = !spirv.ptr<!spirv.struct<(f32 [0], i32 [4]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // Two bindings may be one memory, so both stay Aliased.
  // CHECK: spirv.GlobalVariable @a bind(0, 0) {aliased} :
  // CHECK: spirv.GlobalVariable @alone bind(0, 1) {aliased} :
  spirv.GlobalVariable @a bind(0, 0) : !floats
  spirv.GlobalVariable @b bind(0, 0) {aliased} : !words
  spirv.GlobalVariable @alone bind(0, 1) {aliased} : !words

  // CHECK: spirv.GlobalVariable @first_sampler bind(1, 0) :
  spirv.GlobalVariable @first_sampler bind(1, 0) : !sampler
  spirv.GlobalVariable @second_sampler bind(1, 0) : !sampler

  // A view whose pointer cannot be rewritten survives.
  // CHECK: spirv.GlobalVariable @returned bind(2, 0) :
  spirv.GlobalVariable @loaded bind(2, 0) : !floats
  spirv.GlobalVariable @returned bind(2, 0) : !words

  // CHECK: spirv.GlobalVariable @used bind(3, 0) : !spirv.ptr<!spirv.struct<(f32 [0], i32 [4])
  spirv.GlobalVariable @unused bind(3, 0) : !spirv.ptr<!spirv.struct<(i64 [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @used bind(3, 0) : !record

  // CHECK: spirv.func
  // CHECK: spirv.mlir.addressof @first_sampler
  spirv.func @f() -> !words "None" {
    %sampler = spirv.mlir.addressof @second_sampler : !sampler
    %used = spirv.mlir.addressof @used : !record
    %loaded = spirv.mlir.addressof @loaded : !floats
    %returned = spirv.mlir.addressof @returned : !words
    spirv.ReturnValue %returned : !words
  }
}
