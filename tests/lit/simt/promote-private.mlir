// RUN: spv-opt %s --simt-promote-private | FileCheck %s
// Memory that is only accessed at constant offsets becomes values, which start as zero.

// CHECK-DAG: %[[ID:.*]] = simt.local_index
// CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.constant(0 : i32)
// CHECK-NOT: simt.load
// CHECK:     %[[SUM:.*]] = llvm.add %[[ID]], %[[ZERO]]
// CHECK:     simt.store %[[SUM]]
simt.kernel @k local_size [64, 1, 1] interface {} {
  %fixed = simt.allocate <private> 8
  %indexed = simt.allocate <private> 256
  %zero = llvm.mlir.constant(0 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %id = simt.local_index
  simt.store %id, %fixed[%zero] : i32
  %written = simt.load %fixed[%zero] : i32
  %fresh = simt.load %fixed[%four] : i32
  %sum = llvm.add %written, %fresh : i32
  %offset = llvm.zext %id : i32 to i64
  simt.store %sum, %indexed[%offset] : i32
  simt.return
}
