// RUN: spv-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: arith.constant -4 : i8
// CHECK-DAG: arith.constant 3.000000e+00 : f32
// CHECK-NOT: {{floordivsi|sitofp|cbrt}}
func.func @constants() -> (i8, f32) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %n = arith.constant 27 : i32
  %q = arith.floordivsi %a, %b : i8
  %f = arith.sitofp %n : i32 to f32
  %r = math.cbrt %f : f32
  return %q, %r : i8, f32
}

// A division by zero stays, and so does a result that depends on the width of index.
// CHECK-LABEL: @left_for_the_run
// CHECK: index.divu
// CHECK: index.shru
func.func @left_for_the_run() -> (index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %all = index.constant -1
  %q = index.divu %one, %zero
  %half = index.shru %all, %one
  return %q, %half : index, index
}

// CHECK-LABEL: @regions
// CHECK-NEXT: %[[SUM:.*]] = arith.constant 3 : i32
// CHECK-NEXT: %[[R:.*]] = arith.addi %arg0, %[[SUM]]
// CHECK-NEXT: return %[[R]]
func.func @regions(%x: i32, %m: memref<1xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %size = memref.dim %m, %c0 : memref<1xi32>
  %unused = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) {
    %v = memref.load %m[%c0] : memref<1xi32>
    scf.yield %v : i32
  }
  %once = scf.for %i = %c0 to %size step %c1 iter_args(%a = %x) -> (i32) {
    %is_first = arith.cmpi eq, %i, %c0 : index
    %b = scf.if %is_first -> (i32) {
      %sum = arith.addi %a, %one : i32
      scf.yield %sum : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %b : i32
  }
  %pair = vector.from_elements %once, %x : vector<2xi32>
  %first = vector.extract %pair[0] : i32 from vector<2xi32>
  %r = arith.addi %first, %two : i32
  return %r : i32
}
