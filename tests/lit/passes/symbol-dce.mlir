// RUN: test-opt %s --symbol-dce | FileCheck %s --implicit-check-not=@dead

// CHECK: flow.func @public
flow.func @public() attributes {mentions = [@by_attribute]} {
  test.call @called() : () -> ()
  test.return
}
// CHECK: flow.func @called
flow.func @called() attributes {sym_visibility = "private"}
// CHECK: flow.func @by_attribute
flow.func @by_attribute() attributes {sym_visibility = "private"}

flow.func @dead_first() attributes {sym_visibility = "private", mentions = @dead_second}
flow.func @dead_second() attributes {sym_visibility = "private", mentions = @dead_first}

// CHECK: module @inner
module @inner {
  flow.func @dead_inside() attributes {sym_visibility = "private"}
}
