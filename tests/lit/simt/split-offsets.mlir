// RUN: spv-opt %s --simt-split-offsets --cse | FileCheck %s
// a[i + 1] becomes a[i] plus four bytes. In workgroup memory the sum is also made in 32 bits.

// CHECK:      %[[ID:.*]] = simt.local_index
// CHECK:      %[[WIDE:.*]] = llvm.sext %[[ID]] : i32 to i64
// CHECK:      %[[START:.*]] = llvm.mul %[[WIDE]], %[[FOUR:.*]] : i64
// CHECK:      %[[AT:.*]] = llvm.add %[[START]], %[[FOUR]]
// CHECK:      simt.load %{{.*}}[%[[AT]] of
// CHECK:      simt.store
simt.kernel @buffer local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i64) : i64
  %id = simt.local_index
  %next = llvm.add %id, %one : i32
  %wide = llvm.sext %next : i32 to i64
  %offset = llvm.mul %wide, %four : i64
  %x = simt.load %base[%offset of %size] : f32
  simt.store %x, %base[%size] : f32
  simt.return
}

// CHECK-LABEL: @allocation
// CHECK:       %[[ID:.*]] = simt.local_index
// CHECK:       %[[START:.*]] = llvm.mul %[[ID]], %{{.*}} : i32
// CHECK:       %[[WIDE:.*]] = llvm.sext %[[START]] : i32 to i64
// CHECK:       %[[AT:.*]] = llvm.add %[[WIDE]], %{{.*}} : i64
// CHECK:       simt.store %[[ID]], %{{.*}}[%[[AT]]] : i32
simt.kernel @allocation local_size [64, 1, 1] interface {} {
  %cells = simt.allocate <workgroup> 260
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i64) : i64
  %id = simt.local_id 0
  %next = llvm.add %id, %one : i32
  %wide = llvm.sext %next : i32 to i64
  %offset = llvm.mul %wide, %four : i64
  simt.store %id, %cells[%offset of %four] : i32
  simt.return
}
