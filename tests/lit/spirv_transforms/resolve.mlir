// REQUIRES: spirv-val
// RUN: spv-opt %s --spirv-resolve-input-refs -o %t.mlir && FileCheck %s < %t.mlir
// RUN: spv-opt %t.mlir -o %t.spv && spirv-val %t.spv
// RUN: spv-opt %t.mlir --spirv-resolve-input-refs | diff %t.mlir -

!vec = vector<4xf32>
!list = !spirv.array<2 x !vec>
!pair = !spirv.struct<(!vec, !list)>
!in = !spirv.ptr<!vec, Input>
!own = !spirv.ptr<!vec, Function>
!global = !spirv.ptr<!pair, Private>

// Rule 7: the capability and the interface are completed.
// CHECK: [Shader, InterpolationFunction]
// CHECK: spirv.EntryPoint "Fragment" @main, @color, @lights
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @color {location = 0 : i32} : !in
  spirv.GlobalVariable @lights {location = 1 : i32} : !spirv.ptr<!list, Input>
  spirv.GlobalVariable @saved : !global
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "OriginUpperLeft"

  // Rule 1.
  // CHECK-LABEL: func @direct
  // CHECK: InterpolateAtCentroid %color_addr :
  // CHECK: InterpolateAtSample %color_addr, %arg0 {relaxed_precision}
  spirv.func @direct(%sample: i32) "None" {
    %color = spirv.mlir.addressof @color : !in
    %0 = spirv.GL.InterpolateAtCentroid %color : (!in) -> !vec
    %value = spirv.Load "Input" %color : !vec
    %1 = spirv.GL.InterpolateAtSample %value, %sample {relaxed_precision} : (!vec, i32) -> !vec
    spirv.Return
  }

  // Rules 2 to 5: through a constructed struct, a copy of a copy and nested chains. The copies stay.
  // CHECK-LABEL: func @main
  // CHECK: spirv.CopyMemory
  // CHECK: %[[PART:.*]] = spirv.AccessChain %lights_addr{{.*}}[%[[INDEX:.*]]] : {{.*}} -> !spirv.ptr<vector<4xf32>, Input>
  // CHECK-NEXT: InterpolateAtCentroid %[[PART]]
  // CHECK: InterpolateAtCentroid %color_addr
  spirv.func @main() "None" {
    %first = spirv.Variable : !spirv.ptr<!pair, Function>
    %second = spirv.Variable : !spirv.ptr<!pair, Function>
    %color = spirv.mlir.addressof @color : !in
    %lights = spirv.mlir.addressof @lights : !spirv.ptr<!list, Input>
    %c = spirv.Load "Input" %color : !vec
    %l = spirv.Load "Input" %lights : !list
    %both = spirv.CompositeConstruct %c, %l : (!vec, !list) -> !pair
    spirv.Store "Function" %first, %both : !pair
    spirv.CopyMemory "Function" %second, "Function" %first : !pair
    %one = spirv.Constant 1 : i32
    %index = spirv.ISub %one, %one : i32
    %member = spirv.AccessChain %second[%one] : !spirv.ptr<!pair, Function>, i32 -> !spirv.ptr<!list, Function>
    %same = spirv.CopyObject %member : (!spirv.ptr<!list, Function>) -> !spirv.ptr<!list, Function>
    %element = spirv.AccessChain %same[%index] : !spirv.ptr<!list, Function>, i32 -> !own
    %0 = spirv.GL.InterpolateAtCentroid %element : (!own) -> !vec
    %null = spirv.Undef : !list
    %changed = spirv.CompositeInsert %null, %both[1 : i32] : !list into !pair
    %kept = spirv.CompositeExtract %changed[0 : i32] : !pair
    %1 = spirv.GL.InterpolateAtCentroid %kept : (!vec) -> !vec
    spirv.Return
  }

  // Rule 1: a value is resolved as of its load.
  // CHECK-LABEL: func @overwritten_later
  // CHECK: InterpolateAtCentroid %color_addr
  spirv.func @overwritten_later() "None" {
    %copy = spirv.Variable : !own
    %color = spirv.mlir.addressof @color : !in
    spirv.CopyMemory "Function" %copy, "Input" %color : !vec
    %value = spirv.Load "Function" %copy : !vec
    %other = spirv.FNegate %value : !vec
    spirv.Store "Function" %copy, %other : !vec
    %0 = spirv.GL.InterpolateAtCentroid %value : (!vec) -> !vec
    spirv.Return
  }

  spirv.func @clear_list() "None" {
    %saved = spirv.mlir.addressof @saved : !global
    %one = spirv.Constant 1 : i32
    %list = spirv.AccessChain %saved[%one] : !global, i32 -> !spirv.ptr<!list, Private>
    %null = spirv.Undef : !list
    spirv.Store "Private" %list, %null : !list
    spirv.Return
  }

  spirv.func @only_read(%pointer: !own) "None" {
    %0 = spirv.Load "Function" %pointer : !vec
    spirv.Return
  }

  // Rule 3: other members, and callees that only read, do not matter.
  // CHECK-LABEL: func @past_calls
  // CHECK-COUNT-2: InterpolateAtCentroid %color_addr
  spirv.func @past_calls() "None" {
    %copy = spirv.Variable : !own
    %color = spirv.mlir.addressof @color : !in
    %saved = spirv.mlir.addressof @saved : !global
    %zero = spirv.Constant 0 : i32
    %member = spirv.AccessChain %saved[%zero] : !global, i32 -> !spirv.ptr<!vec, Private>
    spirv.CopyMemory "Private" %member, "Input" %color : !vec
    spirv.CopyMemory "Function" %copy, "Input" %color : !vec
    spirv.FunctionCall @clear_list() : () -> ()
    spirv.FunctionCall @only_read(%copy) : (!own) -> ()
    %0 = spirv.GL.InterpolateAtCentroid %member : (!spirv.ptr<!vec, Private>) -> !vec
    %1 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> !vec
    spirv.Return
  }

  // Rule 6.
  // CHECK-LABEL: func @components
  // CHECK: %[[Z:.*]] = spirv.AccessChain %color_addr{{.*}}[%cst2_i32{{.*}}] : {{.*}} -> !spirv.ptr<f32, Input>
  // CHECK-NEXT: InterpolateAtCentroid %[[Z]]
  // CHECK: %[[WHOLE:.*]] = spirv.GL.InterpolateAtOffset %color_addr{{.*}}, %arg0 : {{.*}} -> vector<4xf32>
  // CHECK-NEXT: %[[ZX:.*]] = spirv.VectorShuffle [2 : i32, 0 : i32] %[[WHOLE]], %[[WHOLE]]
  // CHECK: %[[ORDER:.*]] = spirv.Constant dense<[2, 0]>
  // CHECK: %[[MAPPED:.*]] = spirv.VectorExtractDynamic %[[ORDER]][%arg1]
  // CHECK: %[[CHOSEN:.*]] = spirv.AccessChain %color_addr{{.*}}[%[[MAPPED]]]
  // CHECK-NEXT: InterpolateAtCentroid %[[CHOSEN]]
  // CHECK: spirv.ReturnValue %[[ZX]]
  spirv.func @components(%offset: vector<2xf32>, %index: i32) -> vector<2xf32> "None" {
    %color = spirv.mlir.addressof @color : !in
    %value = spirv.Load "Input" %color : !vec
    %zx = spirv.VectorShuffle [2 : i32, 0 : i32] %value, %value : !vec, !vec -> vector<2xf32>
    %z = spirv.CompositeExtract %zx[0 : i32] : vector<2xf32>
    %0 = spirv.GL.InterpolateAtCentroid %z : (f32) -> f32
    %1 = spirv.GL.InterpolateAtOffset %zx, %offset : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
    %either = spirv.VectorExtractDynamic %zx[%index] : vector<2xf32>, i32
    %2 = spirv.GL.InterpolateAtCentroid %either : (f32) -> f32
    spirv.ReturnValue %1 : vector<2xf32>
  }

  // Components that nothing looks at may come from anywhere.
  // CHECK-LABEL: func @unused_components
  // CHECK: InterpolateAtCentroid %color_addr
  spirv.func @unused_components(%x: f32) -> f32 "None" {
    %color = spirv.mlir.addressof @color : !in
    %whole = spirv.Load "Input" %color : !vec
    %changed = spirv.CompositeInsert %x, %whole[0 : i32] : f32 into !vec
    %0 = spirv.GL.InterpolateAtCentroid %changed : (!vec) -> !vec
    %zw = spirv.VectorShuffle [6 : i32, 7 : i32] %changed, %0 : !vec, !vec -> vector<2xf32>
    %y = spirv.CompositeExtract %0[1 : i32] : !vec
    spirv.ReturnValue %y : f32
  }

  // Rule 8: several writes that agree, here in a loop and in MLIR's region form.
  // CHECK-LABEL: func @agreeing_writes
  // CHECK-COUNT-2: InterpolateAtCentroid %color_addr
  spirv.func @agreeing_writes(%again: i1) "None" {
    %copy = spirv.Variable : !own
    %color = spirv.mlir.addressof @color : !in
    spirv.CopyMemory "Function" %copy, "Input" %color : !vec
    spirv.Branch ^loop
  ^loop:
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> !vec
    spirv.CopyMemory "Function" %copy, "Input" %color : !vec
    spirv.BranchConditional %again, ^loop, ^done refs[merge: ^done, continue: ^loop]
  ^done:
    spirv.mlir.selection {
      spirv.BranchConditional %again, ^then, ^end
    ^then:
      spirv.CopyMemory "Function" %copy, "Input" %color : !vec
      spirv.Branch ^end
    ^end:
      spirv.mlir.merge
    }
    %1 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> !vec
    spirv.Return
  }
}
