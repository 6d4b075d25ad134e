// RUN: test-opt %s --cse | FileCheck %s

// CHECK-LABEL: @dominance
// CHECK:       %[[SUM:.*]] = test.add %arg0, %arg1
// CHECK:       ^bb1:
// CHECK-NEXT:  %[[ARM:.*]] = test.add %arg0, %arg0
// CHECK-NEXT:  flow.use %[[SUM]], %[[ARM]]
// CHECK:       ^bb2:
// CHECK-NEXT:  %[[JOIN:.*]] = test.add %arg0, %arg0
// CHECK-NEXT:  %[[MARKED:.*]] = test.add %arg0, %arg1 {marked}
// CHECK-NEXT:  flow.use %[[JOIN]], %[[MARKED]]
flow.func @dominance(%a: i32, %b: i32) {
  %0 = test.add %a, %b : i32
  flow.use %0 : i32
  flow.br ^arm, ^join
^arm:
  %1 = test.add %b, %a : i32
  %2 = test.add %a, %a : i32
  flow.use %1, %2 : i32, i32
  flow.br ^join
^join:
  %3 = test.add %a, %a : i32
  %4 = test.add %a, %b {marked} : i32
  flow.use %3, %4 : i32, i32
  test.return
}

// CHECK-LABEL: @kept_in_their_block
// CHECK:       flow.use %[[VOTE:.*]], %[[VOTE]], %[[LOCAL:.*]], %[[LOCAL]]
// CHECK:       ^bb1:
// CHECK-NEXT:  flow.vote
// CHECK-NEXT:  flow.local
flow.func @kept_in_their_block() {
  %0 = flow.vote
  %1 = flow.vote
  %2 = flow.local
  %3 = flow.local
  flow.use %0, %1, %2, %3 : i32, i32, i32, i32
  flow.br ^next
^next:
  %4 = flow.vote
  %5 = flow.local
  flow.use %4, %5 : i32, i32
  test.return
}

// CHECK-LABEL: @reads
// CHECK-NEXT:  %[[FIRST:.*]] = flow.load
// CHECK-NEXT:  %[[FIXED:.*]] = flow.load %arg0 {invariant}
// CHECK-NEXT:  flow.use %[[FIRST]], %[[FIRST]], %[[FIXED]]
// CHECK-NEXT:  %[[AFTER:.*]] = flow.load
// CHECK-NEXT:  flow.use %[[AFTER]], %[[FIXED]]
flow.func @reads(%p: i64) {
  %0 = flow.load %p
  %1 = flow.load %p
  %2 = flow.load %p {invariant}
  flow.use %0, %1, %2 : i32, i32, i32
  %3 = flow.load %p
  %4 = flow.load %p {invariant}
  flow.use %3, %4 : i32, i32
  test.return
}

// CHECK-LABEL: @regions
// CHECK-NEXT:  %[[OUTER:.*]] = test.constant 1
// CHECK:       test.scope
// CHECK-NEXT:  %[[INNER:.*]] = test.constant 2
// CHECK-NEXT:  flow.use %[[OUTER]], %[[INNER]]
// CHECK:       test.constant 2
// CHECK:       @isolated
// CHECK-NEXT:  test.constant 1
flow.func @regions() {
  %0 = test.constant 1 : i32
  flow.use %0 : i32
  test.scope {
    %1 = test.constant 1 : i32
    %2 = test.constant 2 : i32
    flow.use %1, %2 : i32, i32
  }
  %3 = test.constant 2 : i32
  flow.use %3 : i32
  flow.func @isolated() {
    %4 = test.constant 1 : i32
    flow.use %4 : i32
    test.return
  }
  test.return
}
