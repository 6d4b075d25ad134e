// RUN: test-opt %s --canonicalize | FileCheck %s
// RUN: test-opt %s --canonicalize=region-simplify=disabled | FileCheck %s --check-prefix=KEPT
// RUN: not test-opt %s --canonicalize=region-simplify=some 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: region-simplify must be disabled, normal or aggressive, not 'some'

// CHECK-LABEL: @straight_line
// CHECK-NEXT:  %[[THREE:.*]] = test.constant 3
// CHECK-NEXT:  test.return %[[THREE]]
// CHECK-NEXT:  }
// KEPT-LABEL:  @straight_line
// KEPT:        ^bb3
flow.func @straight_line() -> i32 {
  %0 = test.constant 1 : i32
  flow.br ^second(%0 : i32)
^unreachable:
  flow.br ^unreachable, ^third(%0 : i32)
^second(%1: i32):
  %2 = test.constant 2 : i32
  %3 = test.add %1, %2 : i32
  flow.br ^third(%3 : i32)
^third(%4: i32):
  test.return %4 : i32
}

// The counter feeds only itself, and the inner argument only ever holds %a.
// CHECK-LABEL: @cycles
// CHECK-NOT:   test.add
// CHECK:       ^bb2:
// CHECK-NEXT:  flow.use %arg0
flow.func @cycles(%a: i32) {
  flow.br ^outer(%a, %a : i32, i32)
^outer(%counter: i32, %same: i32):
  %next = test.add %counter, %a : i32
  flow.br ^inner(%same : i32)
^inner(%still: i32):
  flow.use %still : i32
  flow.br ^inner(%still : i32), ^outer(%next, %still : i32, i32)
}

// CHECK-LABEL: @referenced
// CHECK:       flow.br ^bb1, ^bb1 refs[merge: ^bb2]
// CHECK:       ^bb1:
// CHECK-NEXT:  flow.br ^bb2
// CHECK:       ^bb2:
// CHECK-NEXT:  flow.br ^bb3 refs[merge: ^bb5]
// CHECK:       ^bb4:
// CHECK-NEXT:  %[[NEEDED:.*]] = flow.load
// CHECK:       ^bb5:
// CHECK-NEXT:  flow.use %[[NEEDED]]
// CHECK-NOT:   ^bb6
flow.func @referenced(%p: i64) {
  flow.br ^arm, ^arm refs[merge: ^merge]
^arm:
  flow.br ^merge
^merge:
  flow.br ^done refs[merge: ^never]
^done:
  test.return
^defines:
  %0 = flow.load %p
  flow.br ^never
^never:
  flow.use %0 : i32
  test.return
^unneeded:
  flow.br ^never
}
