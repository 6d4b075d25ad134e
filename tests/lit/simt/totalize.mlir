// RUN: spv-opt %s --totalize | FileCheck %s

// CHECK-LABEL: @divisions(
// CHECK-SAME:  %[[X:.*]]: i32, %[[Y:.*]]: i32)
// CHECK:       %[[POSITIVE:.*]] = llvm.intr.umax(%[[Y]],
// CHECK:       llvm.urem %[[X]], %[[POSITIVE]]
// CHECK:       %[[NONZERO:.*]] = llvm.intr.umax(%[[Y]],
// CHECK:       %[[SAFE:.*]] = llvm.select %{{.*}}, %{{.*}}, %[[NONZERO]]
// CHECK:       %[[QUOTIENT:.*]] = llvm.sdiv %[[X]], %[[SAFE]]
// CHECK:       llvm.mul %[[QUOTIENT]],
llvm.func @divisions(%x: i32, %y: i32) {
  %0 = llvm.urem %x, %y : i32
  %1 = llvm.sdiv exact %x, %y : i32
  llvm.return
}

// CHECK-LABEL: @safe_constants
// CHECK-NEXT:  llvm.mlir.constant
// CHECK-NEXT:  llvm.sdiv
// CHECK-NEXT:  llvm.udiv
// CHECK-NEXT:  llvm.shl %{{.*}}, %{{[0-9]+}} : i32
// CHECK-NEXT:  llvm.return
llvm.func @safe_constants(%x: i32) {
  %seven = llvm.mlir.constant(7 : i32) : i32
  %0 = llvm.sdiv %x, %seven : i32
  %1 = llvm.udiv %x, %seven : i32
  %2 = llvm.shl %x, %seven overflow<nsw> : i32
  llvm.return
}

// CHECK-LABEL: @shift_and_cast
// CHECK:       %[[MASK:.*]] = llvm.mlir.constant(63 : i64)
// CHECK:       %[[AMOUNT:.*]] = llvm.and %{{.*}}, %[[MASK]]
// CHECK:       llvm.lshr %{{.*}}, %[[AMOUNT]]
// CHECK:       llvm.mlir.constant(0.000000e+00 : f32)
// CHECK:       llvm.fcmp "ogt"
// CHECK:       llvm.fcmp "olt"
// CHECK:       %[[CLAMPED:.*]] = llvm.select
// CHECK:       llvm.fptoui %[[CLAMPED]]
// CHECK:       %[[ZERO:.*]] = llvm.mlir.constant(0 : i32)
// CHECK:       "llvm.intr.ctlz"(%[[ZERO]]) <{is_zero_poison = false}>
llvm.func @shift_and_cast(%x: i64, %f: f32) {
  %0 = llvm.lshr %x, %x : i64
  %1 = llvm.fptoui %f : f32 to i32
  %2 = llvm.mlir.poison : i32
  %3 = "llvm.intr.ctlz"(%2) <{is_zero_poison = true}> : (i32) -> i32
  llvm.return
}

// CHECK-LABEL: @components(
// CHECK-SAME:  %[[VECTOR:.*]]: vector<3xf32>, %[[I:.*]]: i32,
// CHECK:       %[[FIRST:.*]] = llvm.mlir.constant(0 : i32)
// CHECK:       %[[READ:.*]] = llvm.select %{{.*}}, %[[I]], %[[FIRST]]
// CHECK:       llvm.extractelement %[[VECTOR]][%[[READ]] : i32]
// CHECK:       %[[WRITTEN:.*]] = llvm.insertelement
// CHECK:       llvm.select %{{.*}}, %[[WRITTEN]], %[[VECTOR]]
// CHECK:       %[[GAPPED:.*]] = llvm.shufflevector %[[VECTOR]], %[[VECTOR]] [2, -1]
// CHECK:       %[[ZEROS:.*]] = llvm.mlir.constant(dense<0.000000e+00>
// CHECK:       llvm.shufflevector %[[GAPPED]], %[[ZEROS]] [0, 2]
llvm.func @components(%vector: vector<3xf32>, %i: i32, %x: f32) {
  %0 = llvm.extractelement %vector[%i : i32] : vector<3xf32>
  %1 = llvm.insertelement %x, %vector[%i : i32] : vector<3xf32>
  %2 = llvm.shufflevector %vector, %vector [2, -1] : vector<3xf32>
  llvm.return
}
