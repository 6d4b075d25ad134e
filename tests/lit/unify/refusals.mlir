// RUN: spv-opt %s --spirv-unify-aliased-resource --verify-diagnostics -o %t
// RUN: spv-opt %s | diff - %t

!floats = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!words = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>
!float = !spirv.ptr<f32, StorageBuffer>
!word = !spirv.ptr<i32, StorageBuffer>

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @storage bind(0, 0) {aliased} : !floats
  // expected-warning @+1 {{the 2 variables of set 0, binding 0 are not unified: one is a uniform buffer and one a storage buffer}}
  spirv.GlobalVariable @uniform bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Uniform>

  spirv.GlobalVariable @buffer bind(0, 1) : !floats
  // expected-warning @+1 {{their types differ, and one is not a buffer}}
  spirv.GlobalVariable @sampler bind(0, 1) : !spirv.ptr<!spirv.type<Sampler>, UniformConstant>

  spirv.GlobalVariable @sums bind(0, 2) : !floats
  // expected-warning @+1 {{it has both integer and floating-point atomics}}
  spirv.GlobalVariable @counts bind(0, 2) : !words
  spirv.func @atomics(%x: f32) "None" {
    %zero = spirv.Constant 0 : i32
    %sums = spirv.mlir.addressof @sums : !floats
    %p = spirv.AccessChain %sums[%zero, %zero] : !floats, i32, i32 -> !float
    // expected-note @+1 {{see this 'spirv.EXT.AtomicFAdd'}}
    %0 = spirv.EXT.AtomicFAdd <Device> <None> %p, %x : !float
    %counts = spirv.mlir.addressof @counts : !words
    %q = spirv.AccessChain %counts[%zero, %zero] : !words, i32, i32 -> !word
    %1 = spirv.AtomicIIncrement <Device> <None> %q : !word
    spirv.Return
  }

  spirv.GlobalVariable @a bind(1, 0) : !floats
  // expected-warning @+1 {{a pointer may point either into this binding or elsewhere}}
  spirv.GlobalVariable @b bind(1, 0) : !words
  spirv.func @choice(%c: i1, %other: !word) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %a = spirv.mlir.addressof @a : !floats
    %b = spirv.mlir.addressof @b : !words
    %p = spirv.AccessChain %b[%zero, %zero] : !words, i32, i32 -> !word
    %q = spirv.Select %c, %p, %other : i1, !word
    %x = spirv.Load "StorageBuffer" %q : i32
    spirv.ReturnValue %x : i32
  }

  spirv.GlobalVariable @c bind(1, 1) : !floats
  // expected-warning @+1 {{a pointer is kept in memory}}
  spirv.GlobalVariable @d bind(1, 1) : !words
  spirv.func @escapes(%slot: !spirv.ptr<!floats, Function>) -> !words "None" {
    %c = spirv.mlir.addressof @c : !floats
    spirv.Store "Function" %slot, %c : !floats
    %d = spirv.mlir.addressof @d : !words
    spirv.ReturnValue %d : !words
  }
}
