// RUN: spv-opt %s --spirv-update-vce --split-input-file --verify-diagnostics | FileCheck %s

// Within a target, only what is needed is taken.
// CHECK: requires #spirv.vce<v1.3, [Shader, Matrix, GroupNonUniformArithmetic, GroupNonUniform], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, Float64, GroupNonUniformArithmetic], []>, #spirv.resource_limits<>>} {
  spirv.func @sum(%x: f32) "None" {
    %0 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %x : f32 -> f32
    spirv.Return
  }
}

// -----

// The target may be on an enclosing op, and its version offers the extensions that it absorbed.
// CHECK: requires #spirv.vce<v1.0, [Shader, Matrix, StorageBuffer8BitAccess], [SPV_KHR_8bit_storage, SPV_KHR_storage_buffer_storage_class]>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [Shader, StorageBuffer8BitAccess], []>, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @bytes : !spirv.ptr<!spirv.struct<(i8 [0])>, StorageBuffer>
  }
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @+1 {{requires at least one capability in [Float64] but none allowed}}
  spirv.GlobalVariable @wide : !spirv.ptr<f64, Private>
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @+1 {{requires at least one extension in [SPV_KHR_storage_buffer_storage_class,}}
  spirv.GlobalVariable @words : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @choose(%c: i1, %x: vector<3xf32>) "None" {
    // expected-error @+1 {{requires min version v1.4 but target environment allows up to v1.3}}
    %0 = spirv.Select %c, %x, %x : i1, vector<3xf32>
    spirv.Return
  }
}

// -----

// Without a target, what is declared stays. From 1.4 on, an entry point lists every variable.
// CHECK: requires #spirv.vce<v1.4, [Shader, Int64, Float16], []>
// CHECK: spirv.EntryPoint "GLCompute" @main, @halves
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Int64], []> {
  spirv.GlobalVariable @halves : !spirv.ptr<vector<2xf16>, Private>
  spirv.EntryPoint "GLCompute" @main
  spirv.func @main() "None" {
    %halves = spirv.mlir.addressof @halves : !spirv.ptr<vector<2xf16>, Private>
    %x = spirv.Load "Private" %halves : vector<2xf16>
    %true = spirv.Constant true
    %0 = spirv.Select %true, %x, %x : i1, vector<2xf16>
    spirv.Return
  }
}
