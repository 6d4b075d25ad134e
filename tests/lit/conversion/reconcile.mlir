// RUN: test-opt %s --test-reconcile-casts | FileCheck %s

// CHECK-LABEL: @round_trip
// CHECK-NEXT: test.return %arg0, %arg1
test.func @round_trip(%a: i32, %b: f32) -> (i32, f32) {
  %0 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to f64
  %2:2 = builtin.unrealized_conversion_cast %1 : f64 to i32, f32
  test.return %2#0, %2#1 : i32, f32
}

// CHECK-LABEL: @permuted
// CHECK-COUNT-2: unrealized_conversion_cast
test.func @permuted(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  test.return %1 : i64
}

// CHECK-LABEL: @ring
// CHECK: test.legal
test.func @ring() {
  test.return
^dead:
  %0 = builtin.unrealized_conversion_cast %1 : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i64
  test.legal(%1) : (i64) -> ()
  test.br ^dead
}
