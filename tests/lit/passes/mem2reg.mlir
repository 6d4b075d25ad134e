// RUN: test-opt %s --mem2reg | FileCheck %s --implicit-check-not=flow.slot --implicit-check-not=flow.load

// Only the variable that differs between the arms, and is read after them, gets an argument.
// CHECK-LABEL: @diamond
// CHECK:       flow.br ^bb1, ^bb2(%arg0 : i32)
// CHECK:       flow.br ^bb2(%arg1 : i32)
// CHECK:       ^bb2(%[[X:.*]]: i32):
// CHECK-NEXT:  flow.use %[[X]], %arg0
flow.func @diamond(%a: i32, %b: i32) {
  %differs = flow.slot
  %same = flow.slot
  %unread = flow.slot
  flow.store %differs, %a
  flow.store %same, %a
  flow.store %unread, %a
  flow.br ^arm, ^join
^arm:
  flow.store %differs, %b
  flow.store %same, %a
  flow.store %unread, %b
  flow.br ^join
^join:
  %0 = flow.load %differs
  %1 = flow.load %same
  flow.use %0, %1 : i32, i32
  test.return
}

// CHECK-LABEL: @swap_in_loop
// CHECK:       flow.br ^bb1(%arg0, %arg1 : i32, i32)
// CHECK:       ^bb1(%[[X:.*]]: i32, %[[Y:.*]]: i32):
// CHECK:       flow.br ^bb1(%[[Y]], %[[X]] : i32, i32), ^bb2
flow.func @swap_in_loop(%a: i32, %b: i32) {
  %x = flow.slot
  %y = flow.slot
  flow.store %x, %a
  flow.store %y, %b
  flow.br ^loop
^loop:
  %0 = flow.load %x
  %1 = flow.load %y
  flow.use %0, %1 : i32, i32
  flow.store %x, %1
  flow.store %y, %0
  flow.br ^loop, ^done
^done:
  test.return
}

// CHECK-LABEL: @fresh_on_each_trip
// CHECK:       ^bb1:
// CHECK-NEXT:  %[[U:.*]] = flow.undef
// CHECK-NEXT:  flow.use %[[U]]
flow.func @fresh_on_each_trip(%a: i32) {
  flow.br ^loop
^loop:
  %x = flow.slot
  %0 = flow.load %x
  flow.use %0 : i32
  flow.store %x, %a
  flow.br ^loop
}

// CHECK-LABEL: @stays
// CHECK:       flow.slot
// CHECK:       flow.slot
// CHECK:       flow.slot {no_merge}
// CHECK:       flow.load
// CHECK:       %[[L:.*]] = flow.load
// CHECK:       flow.use %[[L]], %arg0
flow.func @stays(%a: i32) {
  %escapes = flow.slot
  %nested = flow.slot
  %twice = flow.slot {no_merge}
  %once = flow.slot {no_merge}
  flow.use %escapes : i64
  test.scope {
    %0 = flow.load %nested
  }
  flow.store %once, %a
  flow.br ^arm, ^join
^arm:
  flow.store %twice, %a
  flow.br ^join
^join:
  %1 = flow.load %twice
  %2 = flow.load %once
  flow.use %1, %2 : i32, i32
  test.return
}
