// RUN: test-opt %s --reconcile-unrealized-casts | FileCheck %s

// CHECK-LABEL: @round_trip
// CHECK-NEXT:  test.return %arg0
flow.func @round_trip(%a: i32) -> i32 {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to i32
  test.return %1 : i32
}
