// RUN: spv-opt %s --canonicalize | FileCheck %s

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []> {
  // CHECK-LABEL: @identities
  // CHECK-NEXT:  %[[SAME:.*]] = spirv.INotEqual %arg0, %arg1
  // CHECK-NEXT:  spirv.ReturnValue %[[SAME]]
  spirv.func @identities(%a: i32, %b: i32) -> i1 "None" {
    %one = spirv.Constant 1 : i32
    %zero = spirv.BitwiseXor %b, %b : i32
    %0 = spirv.IMul %one, %a : i32
    %1 = spirv.IAdd %0, %zero : i32
    %2 = spirv.IEqual %1, %b : i32
    %3 = spirv.LogicalNot %2 : i1
    spirv.ReturnValue %3 : i1
  }

  // CHECK-LABEL: @composites
  // CHECK-NEXT:  %[[PART:.*]] = spirv.CompositeExtract %arg1[1 : i32]
  // CHECK-NEXT:  %[[WHOLE:.*]] = spirv.CompositeConstruct %[[PART]], %arg0
  // CHECK-NEXT:  spirv.ReturnValue %[[WHOLE]]
  spirv.func @composites(%x: f32, %v: vector<2xf32>) -> vector<2xf32> "None" {
    %0 = spirv.CompositeConstruct %x, %v : (f32, vector<2xf32>) -> vector<3xf32>
    %1 = spirv.VectorShuffle [4 : i32, 0 : i32] %v, %0 : vector<2xf32>, vector<3xf32> -> vector<2xf32>
    %2 = spirv.CompositeInsert %x, %1[1 : i32] : f32 into vector<2xf32>
    %3 = spirv.CompositeExtract %2[0 : i32] : vector<2xf32>
    %4 = spirv.CompositeInsert %3, %2[0 : i32] : f32 into vector<2xf32>
    spirv.ReturnValue %4 : vector<2xf32>
  }

  // The module may store halves, but may not have constants of them.
  // CHECK-LABEL: @kept
  // CHECK:       spirv.FConvert
  // CHECK:       spirv.CopyObject %arg1 {non_uniform}
  spirv.func @kept(%p: !spirv.ptr<f16, StorageBuffer>, %i: i32) -> i32 "None" {
    %one = spirv.Constant 1.0 : f32
    %half = spirv.FConvert %one : f32 to f16
    spirv.Store "StorageBuffer" %p, %half : f16
    %0 = "spirv.CopyObject"(%i) {non_uniform} : (i32) -> i32
    spirv.ReturnValue %0 : i32
  }

  // CHECK-LABEL: @known_selection
  // CHECK-NEXT:  spirv.ReturnValue %arg1
  spirv.func @known_selection(%a: i32, %b: i32) -> i32 "None" {
    %no = spirv.Constant false
    spirv.BranchConditional %no, ^join(%a : i32), ^arm refs[merge: ^join]
  ^arm:
    spirv.Branch ^join(%b : i32)
  ^join(%0: i32):
    spirv.ReturnValue %0 : i32
  }

  // CHECK-LABEL: @structure_stays
  // CHECK:       spirv.BranchConditional %true, ^bb1, ^bb3 refs[merge: ^bb3]
  // CHECK:       spirv.BranchConditional %false, ^bb3, ^bb4
  spirv.func @structure_stays(%c: i1) "None" {
    %yes = spirv.Constant true
    %no = spirv.Constant false
    spirv.BranchConditional %yes, ^arm, ^loop refs[merge: ^loop]
  ^arm:
    spirv.BranchConditional %c, ^more, ^loop
  ^more:
    spirv.Branch ^loop
  ^loop:
    spirv.BranchConditional %no, ^loop, ^done refs[merge: ^done, continue: ^loop]
  ^done:
    spirv.Return
  }
}
