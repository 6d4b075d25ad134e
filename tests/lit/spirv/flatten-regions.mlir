// RUN: spv-opt %s --spirv-flatten-regions | FileCheck %s

spirv.module Logical GLSL450 {
  // CHECK-LABEL: @selection_with_result
  // CHECK-NEXT:    spirv.BranchConditional %arg0, ^bb1, ^bb2(%arg1 : i32) refs[merge: ^bb2] {selection_control = #spirv.selection_control<Flatten>}
  // CHECK:       ^bb1:
  // CHECK:         spirv.Branch ^bb2(%{{.*}} : i32)
  // CHECK:       ^bb2(%[[MERGED:.*]]: i32):
  // CHECK-NEXT:    spirv.Branch ^bb3
  // CHECK:       ^bb3:
  // CHECK-NEXT:    spirv.ReturnValue %[[MERGED]]
  spirv.func @selection_with_result(%negate: i1, %x: i32) -> i32 "None" {
    %result = spirv.mlir.selection control(Flatten) -> i32 {
      spirv.BranchConditional %negate, ^then, ^merge(%x : i32)
    ^then:
      %negated = spirv.SNegate %x : i32
      spirv.Branch ^merge(%negated : i32)
    ^merge(%merged: i32):
      spirv.mlir.merge %merged : i32
    }
    spirv.ReturnValue %result : i32
  }

  // CHECK-LABEL: @switch_and_empty_constructs
  // CHECK-NEXT:    spirv.Switch %arg0 : i32, [
  // CHECK-NEXT:      default: ^bb2,
  // CHECK-NEXT:      7: ^bb1
  // CHECK-NEXT:    ] refs[merge: ^bb2]{{$}}
  // CHECK-NOT:     spirv.mlir
  // CHECK:         spirv.Return
  spirv.func @switch_and_empty_constructs(%x: i32) "None" {
    spirv.mlir.loop {}
    spirv.mlir.selection {
      spirv.Switch %x : i32, [default: ^merge, 7: ^seven]
    ^seven:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.mlir.selection {}
    spirv.Return
  }

  // The continue target is where the continue block starts, although a selection splits it.
  // CHECK-LABEL: @selection_in_continue_block
  // CHECK-NEXT:    spirv.Branch ^bb1(%arg1 : i32)
  // CHECK:       ^bb1(%[[I:.*]]: i32):
  // CHECK-NEXT:    spirv.BranchConditional %arg0, ^bb2, ^bb5 refs[merge: ^bb5, continue: ^bb2] {loop_control = #spirv.loop_control<Unroll>}
  // CHECK:       ^bb2:
  // CHECK-NEXT:    spirv.BranchConditional %arg0, ^bb3, ^bb3 refs[merge: ^bb3]
  // CHECK:       ^bb4:
  // CHECK-NEXT:    spirv.Branch ^bb1(%[[I]] : i32)
  // CHECK:       ^bb6:
  // CHECK-NEXT:    spirv.ReturnValue %[[I]]
  spirv.func @selection_in_continue_block(%more: i1, %start: i32) -> i32 "None" {
    %last = spirv.mlir.loop control(Unroll) -> i32 {
      spirv.Branch ^header(%start : i32)
    ^header(%i: i32):
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      spirv.mlir.selection {
        spirv.BranchConditional %more, ^inner, ^inner
      ^inner:
        spirv.mlir.merge
      }
      spirv.Branch ^header(%i : i32)
    ^merge:
      spirv.mlir.merge %i : i32
    }
    spirv.ReturnValue %last : i32
  }

  // The back edge and the merge information stay together.
  // CHECK-LABEL: @selection_in_loop_header
  // CHECK:       ^bb1:
  // CHECK-NEXT:    spirv.Branch ^bb2 refs[merge: ^bb6, continue: ^bb5] {loop_control = #spirv.loop_control<DontUnroll>}
  // CHECK:       ^bb2:
  // CHECK-NEXT:    spirv.BranchConditional %arg0, ^bb3, ^bb3 refs[merge: ^bb3]
  // CHECK:       ^bb4:
  // CHECK-NEXT:    spirv.BranchConditional %arg0, ^bb5, ^bb6{{$}}
  // CHECK:       ^bb5:
  // CHECK-NEXT:    spirv.Branch ^bb1
  spirv.func @selection_in_loop_header(%more: i1) "None" {
    spirv.mlir.loop control(DontUnroll) {
      spirv.Branch ^header
    ^header:
      spirv.mlir.selection {
        spirv.BranchConditional %more, ^inner, ^inner
      ^inner:
        spirv.mlir.merge
      }
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  spirv.SpecConstant @n = 3 : i32
  // CHECK-LABEL: @wrapped_op
  // CHECK-NEXT:    %[[N:.*]] = spirv.mlir.referenceof @n
  // CHECK-NEXT:    %[[SQUARE:.*]] = spirv.IMul %[[N]], %[[N]]
  // CHECK-NEXT:    spirv.ReturnValue %[[SQUARE]]
  spirv.func @wrapped_op() -> i32 "None" {
    %n = spirv.mlir.referenceof @n : i32
    %square = spirv.SpecConstantOperation wraps "spirv.IMul"(%n, %n) : (i32, i32) -> i32
    spirv.ReturnValue %square : i32
  }
}
