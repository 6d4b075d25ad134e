// RUN: spv-opt %s --simt-vary-undefined=bits=77 | FileCheck %s
// A quotient becomes the chosen bits where its divisor is zero.

// CHECK-DAG: %[[QUOTIENT:.*]] = llvm.udiv
// CHECK-DAG: %[[IS_ZERO:.*]] = llvm.icmp "eq"
// CHECK-DAG: %[[BITS:.*]] = llvm.mlir.constant(77 : i32)
// CHECK:     %[[RESULT:.*]] = llvm.select %[[IS_ZERO]], %[[BITS]], %[[QUOTIENT]]
// CHECK:     simt.broadcast_first %[[RESULT]]
simt.kernel @k local_size [8, 1, 1] interface {} {
  %x = simt.local_id 0
  %y = simt.group_id 0
  %quotient = llvm.udiv %x, %y : i32
  %used = simt.broadcast_first %quotient : i32
  simt.return
}
