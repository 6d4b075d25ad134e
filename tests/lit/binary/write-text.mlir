// Text says things that SPIR-V cannot, and the writer finds SPIR-V that means the same.
// REQUIRES: spirv-dis, spirv-val
// RUN: spv-opt %s -o %t.spv
// RUN: spirv-val --target-env spv1.6 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpLine

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  // An instruction that has a result gets an id without a name too.
  spirv.Declaration ExtInst("NonSemantic.Notes", 1) : none
  // CHECK:     OpDecorate %{{.*}} Block
  // CHECK:     %uint = OpTypeInt 32 0
  // CHECK-NOT: OpTypeInt 32 0
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(i32 [0], ui32 [4])>, StorageBuffer>

  // CHECK:      %sized_later = OpSpecConstant %uint 3
  // CHECK:      OpTypeArray %uint %sized_later
  spirv.GlobalVariable @array : !spirv.ptr<!spirv.array<@sized_later x i32>, Private>
  spirv.SpecConstant @sized_later = 3 : i32

  // CHECK-LABEL: %late_variable = OpFunction
  // CHECK-NEXT:  %[[X:.*]] = OpFunctionParameter
  // CHECK-NEXT:  OpLabel
  // CHECK-NEXT:  %[[V:.*]] = OpVariable %{{.*}} Function{{$}}
  // CHECK:       OpLabel
  // CHECK-NEXT:  OpStore %[[V]] %uint_1
  // CHECK:       OpLabel
  // CHECK-NEXT:  OpLoad %uint %[[V]]
  spirv.func @late_variable(%x: i32) -> i32 "None" {
    spirv.Branch ^first
  ^second:
    %loaded = spirv.Load "Function" %v : i32
    spirv.ReturnValue %loaded : i32
  ^first:
    %one = spirv.Constant 1 : i32
    %v = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
    spirv.Branch ^second
  }

  // CHECK-LABEL: %two_edges = OpFunction
  // CHECK-NEXT:  %[[C:.*]] = OpFunctionParameter
  // CHECK-NEXT:  %[[A:.*]] = OpFunctionParameter
  // CHECK-NEXT:  %[[B:.*]] = OpFunctionParameter
  // CHECK-NEXT:  %[[ENTRY:.*]] = OpLabel
  // CHECK:       OpBranchConditional %[[C]] %[[JOIN:.*]] %[[ARM:.*]]
  // CHECK:       %[[JOIN]] = OpLabel
  // CHECK-NEXT:  %[[CHOSEN:.*]] = OpPhi %uint %[[A]] %[[ENTRY]] %[[B]] %[[ARM]]
  // CHECK:       OpPhi %uint %[[CHOSEN]] %[[JOIN]]
  spirv.func @two_edges(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.BranchConditional %c, ^join(%a : i32), ^join(%b : i32)
  ^join(%x: i32):
    spirv.ReturnValue %x : i32
  }

  // CHECK-LABEL: %shared_case = OpFunction
  // CHECK-NEXT:  %[[A:.*]] = OpFunctionParameter
  // CHECK-NEXT:  %[[B:.*]] = OpFunctionParameter
  // CHECK-NEXT:  %[[ENTRY:.*]] = OpLabel
  // CHECK:       OpSwitch %[[A]] %[[JOIN:.*]] 7 %[[ARM:.*]]
  // CHECK:       OpPhi %uint %[[A]] %[[ENTRY]] %[[B]] %[[ARM]]
  // CHECK:       OpSwitch %[[A]] %{{.*}} 5 %[[CASE:.*]] 6 %[[CASE]] 7 %[[CASE]]
  spirv.func @shared_case(%a: i32, %b: i32) -> i32 "None" {
    spirv.Switch %a : i32, [
      default: ^merge,
      5: ^case(%a : i32),
      6: ^case(%a : i32),
      7: ^case(%b : i32)
    ] refs[merge: ^merge]
  ^case(%x: i32):
    spirv.ReturnValue %x : i32
  ^merge:
    spirv.ReturnValue %b : i32
  }

  // CHECK-LABEL: %two_edges_from_a_loop_header = OpFunction
  // CHECK:       OpLoopMerge
  // CHECK-NEXT:  OpBranch %
  // CHECK:       OpSelectionMerge
  spirv.func @two_edges_from_a_loop_header(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.Branch ^header
  ^header:
    spirv.BranchConditional %c, ^latch(%a : i32), ^latch(%b : i32) refs[merge: ^done, continue: ^latch]
  ^latch(%x: i32):
    spirv.BranchConditional %c, ^header, ^done
  ^done:
    spirv.ReturnValue %x : i32
  }

  // CHECK-LABEL: %regions = OpFunction
  // CHECK:       OpSelectionMerge
  spirv.func @regions(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^merge
    ^then:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
