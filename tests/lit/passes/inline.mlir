// RUN: test-opt %s --inline | FileCheck %s
// RUN: test-opt %s --inline --mlir-print-debuginfo | FileCheck %s --check-prefix=PLACE
// RUN: test-opt %s --inline --strip-debuginfo --mlir-print-debuginfo | FileCheck %s --check-prefix=STRIPPED
// RUN: not test-opt %s --inline=growth-limit=5 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not test-opt %s --inline-all 2>&1 | FileCheck %s --check-prefix=ALL

// PLACE: callsite(
// STRIPPED-NOT: inline.mlir
// LIMIT: error: 'test.call' op takes inlining past its growth-limit of 5 copied ops
// ALL: error: 'test.call' op to @ping cannot be inlined: the callee is recursive

// CHECK-NOT: @twice
// CHECK-NOT: @either
flow.func @twice(%a: i32) -> i32 attributes {sym_visibility = "private"} {
  %0 = test.add %a, %a : i32
  test.return %0 : i32
}
flow.func @either(%a: i32) -> i32 attributes {sym_visibility = "private"} {
  flow.br ^early, ^late
^early:
  test.return %a : i32
^late:
  %0 = test.call @twice(%a) : (i32) -> i32
  test.return %0 : i32
}

// CHECK-LABEL: @main
// CHECK-NEXT:  %[[DOUBLE:.*]] = test.add %arg0, %arg0
// CHECK-NEXT:  flow.br ^bb1, ^bb2
// CHECK:       flow.br ^bb3(%[[DOUBLE]] : i32)
// CHECK:       %[[FOURFOLD:.*]] = test.add %[[DOUBLE]], %[[DOUBLE]]
// CHECK-NEXT:  flow.br ^bb3(%[[FOURFOLD]] : i32)
// CHECK:       ^bb3(%[[RESULT:.*]]: i32):
// CHECK-NEXT:  test.call @declared()
// CHECK-NEXT:  test.return %[[RESULT]]
flow.func @main(%a: i32) -> i32 {
  %0 = test.call @twice(%a) : (i32) -> i32
  %1 = test.call @either(%0) : (i32) -> i32
  test.call @declared() : () -> ()
  test.return %1 : i32
}
flow.func @declared()

// CHECK-LABEL: flow.func @ping
// CHECK-NEXT:  test.call @ping
flow.func @ping() {
  test.call @pong() : () -> ()
  test.return
}
flow.func @pong() {
  test.call @ping() : () -> ()
  test.return
}

// CHECK-LABEL: flow.func @refused
// CHECK-NEXT:  test.scope
// CHECK-NEXT:  test.call @two_blocks
// CHECK:       test.call @two_blocks(%arg0)
flow.func @refused(%wrong: i32) {
  test.scope {
    test.call @two_blocks() : () -> ()
  }
  test.call @two_blocks(%wrong) : (i32) -> ()
  test.return
}
flow.func @two_blocks() {
  flow.br ^next
^next:
  test.return
}
