// RUN: spv-opt %s --simt-widen=lanes=8 --canonicalize | FileCheck %s
// The id stays a scalar, and so does the offset. Only the data is a vector, and the branch on it
// becomes a mask.

// CHECK:      simt.gangs = 8 : i64
// CHECK-SAME: simt.lanes = 8 : i64
// CHECK:      %[[GANG:.*]] = simt.gang_id
// CHECK:      llvm.mul %[[GANG]], %{{.*}} : i32
// CHECK:      %[[X:.*]] = llvm.load %{{.*}} -> vector<8xf32>
// CHECK:      llvm.fcmp "olt" %[[X]], %{{.*}} : vector<8xf32>
// CHECK:      llvm.fneg %[[X]] : vector<8xf32>
// CHECK:      %[[BLEND:.*]] = llvm.select {{.*}} vector<8xf32>
// CHECK:      llvm.store volatile %[[BLEND]]
simt.kernel @k local_size [64, 1, 1] interface {} {
  %cells = simt.allocate <workgroup> 256
  %four = llvm.mlir.constant(4 : i64) : i64
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %id = simt.local_id 0
  %wide = llvm.sext %id : i32 to i64
  %offset = llvm.mul %wide, %four : i64
  %x = simt.load %cells[%offset] : f32
  %is_negative = llvm.fcmp "olt" %x, %zero : f32
  llvm.cond_br %is_negative, ^negative, ^done
^negative:
  %y = llvm.fneg %x : f32
  simt.store %y, %cells[%offset] : f32
  llvm.br ^done
^done:
  simt.return
}
