// RUN: test-opt %s --test-convert=materialize | FileCheck %s
// RUN: test-opt %s --test-convert=keep-casts | FileCheck %s --check-prefix=CASTS
// RUN: test-opt %s --test-convert --verify-diagnostics

// CHECK-LABEL: @source
// CHECK:      %[[NEW:.*]] = test.typed() : () -> i64
// CHECK-NEXT: %[[OLD:.*]] = test.to_source(%[[NEW]]) : (i64) -> index
// CHECK-NEXT: test.legal(%[[OLD]], %[[OLD]])
// CASTS-LABEL: @source
// CASTS: unrealized_conversion_cast %{{.*}} : i64 to index
test.func @source() {
  // expected-error @+1 {{unresolved materialization from ('i64') to ('index') that remained live}}
  %0 = test.typed() : () -> index
  // expected-note @+1 {{'test.legal' was not converted, but its operand was}}
  test.legal(%0, %0) : (index, index) -> ()
  test.return
}

// CHECK-LABEL: @target
// CHECK:      %[[OLD:.*]] = test.legal()
// CHECK-NEXT: %[[NEW:.*]]:2 = test.to_target(%[[OLD]]) : (!test.pair<i1, f32>) -> (i1, f32)
// CHECK-NEXT: test.typed(%[[NEW]]#0, %[[NEW]]#1)
// CHECK-NEXT: test.typed(%[[NEW]]#0, %[[NEW]]#1)
test.func @target() {
  // expected-error @+1 {{from ('!test.pair<i1, f32>') to ('i1', 'f32')}}
  %0 = test.legal() : () -> !test.pair<i1, f32>
  test.typed(%0) : (!test.pair<i1, f32>) -> ()
  test.typed(%0) : (!test.pair<i1, f32>) -> ()
  test.return
}

// CHECK-LABEL: @arguments(%arg0: i1, %arg1: f32)
// CHECK-DAG: %[[PAIR:.*]] = test.to_source(%arg0, %arg1) : (i1, f32) -> !test.pair<i1, f32>
// CHECK-DAG: %[[TOKEN:.*]] = test.to_source() : () -> !test.token
// CHECK:     test.legal(%[[PAIR]], %[[TOKEN]])
// expected-error @+2 {{from ('i1', 'f32') to ('!test.pair<i1, f32>')}}
// expected-error @+1 {{from () to ('!test.token')}}
test.func @arguments(%p: !test.pair<i1, f32>, %t: !test.token) {
  test.legal(%p, %t) : (!test.pair<i1, f32>, !test.token) -> ()
  test.return
}

// CHECK-LABEL: @several_values
// CHECK-NEXT: %[[PAIR:.*]] = test.to_source(%arg0, %arg0)
// CHECK-NEXT: test.legal(%[[PAIR]])
test.func @several_values(%x: i32) {
  // expected-error @+1 {{from ('i32', 'i32') to ('!test.pair<i32, i32>')}}
  %0 = test.make_pair %x, %x : (i32, i32) -> !test.pair<i32, i32>
  test.legal(%0) : (!test.pair<i32, i32>) -> ()
  test.return
}
