// RUN: test-opt %s --sroa | FileCheck %s

// CHECK-LABEL: @only_used_parts
// CHECK-NEXT:  %[[LOW:.*]] = flow.slot{{$}}
// CHECK-NEXT:  %[[HIGH:.*]] = flow.slot{{$}}
// CHECK-NEXT:  flow.store %[[LOW]], %arg0
// CHECK-NEXT:  flow.store %[[HIGH]], %arg0
// CHECK-NEXT:  flow.use %[[HIGH]], %[[LOW]], %[[HIGH]]
flow.func @only_used_parts(%a: i32) {
  %row = flow.slot {cells = 1000000000}
  flow.store %row, %a
  %0 = flow.cell %row[999]
  %1 = flow.cell %row[2]
  %2 = flow.cell %row[999]
  flow.use %0, %1, %2 : i64, i64, i64
  test.return
}

// CHECK-LABEL: @stays_whole
// CHECK-NEXT:  flow.slot {cells = 2
// CHECK-NEXT:  flow.slot {cells = 3
flow.func @stays_whole() {
  %escapes = flow.slot {cells = 2}
  %overrun = flow.slot {cells = 3}
  %0 = flow.cell %overrun[3]
  flow.use %escapes, %0 : i64, i64
  test.return
}
