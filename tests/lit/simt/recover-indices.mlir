// RUN: spv-opt %s --simt-recover-indices | FileCheck %s
// LLVM's optimiser writes (long)(2 * id + 1) as ((id << 1 | 1) << 32) >> 32, in 64 bits.

// CHECK:      %[[ID:.*]] = simt.local_index
// CHECK:      %[[TWICE:.*]] = llvm.mul %[[ID]], %{{.*}} : i32
// CHECK-NEXT: %[[ODD:.*]] = llvm.add %[[TWICE]], %{{.*}} : i32
// CHECK-NEXT: %[[INDEX:.*]] = llvm.sext %[[ODD]] : i32 to i64
// CHECK-NEXT: simt.store %[[ID]], %{{.*}}[%[[INDEX]] of
simt.kernel @k local_size [64, 1, 1] interface {opencl = true} {
  %base, %size = simt.resource 0
  %one = llvm.mlir.constant(1 : i64) : i64
  %half = llvm.mlir.constant(32 : i64) : i64
  %id = simt.local_index
  %wide = llvm.zext %id : i32 to i64
  %twice = llvm.shl %wide, %one : i64
  %odd = llvm.or %twice, %one : i64
  %raised = llvm.shl %odd, %half : i64
  %index = llvm.ashr %raised, %half : i64
  simt.store %id, %base[%index of %size] : i32
  simt.return
}
