// RUN: spv-opt %s --simt-recover-indices | FileCheck %s

// CHECK-LABEL: @opencl
// CHECK-DAG:   %[[ONE:.*]] = llvm.mlir.constant(1 : i32)
// CHECK-DAG:   %[[FOUR:.*]] = llvm.mlir.constant(4 : i32)
// CHECK:       %[[ID:.*]] = simt.local_index
// CHECK:       %[[SCALED:.*]] = llvm.mul %[[ID]], %[[FOUR]] : i32
// CHECK:       %[[SUM:.*]] = llvm.add %[[SCALED]], %[[ONE]] : i32
// CHECK:       %[[OFFSET:.*]] = llvm.sext %[[SUM]] : i32 to i64
// CHECK:       simt.store %[[ID]], %{{.*}}[%[[OFFSET]]]
simt.kernel @opencl local_size [8, 1, 1] interface {opencl = true} {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  %c34 = llvm.mlir.constant(34 : i64) : i64
  %one = llvm.mlir.constant(4294967296 : i64) : i64
  %memory = simt.allocate <workgroup> 64
  %id = simt.local_index
  %0 = llvm.zext %id : i32 to i64
  %1 = llvm.shl %0, %c34 : i64
  %2 = llvm.or %1, %one : i64
  %3 = llvm.ashr %2, %c32 : i64
  simt.store %id, %memory[%3] : i32
  simt.return
}
