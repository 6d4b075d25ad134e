// RUN: spv-opt %s --simt-join-groups | FileCheck %s
// RUN: spv-opt %s --simt-join-groups=lanes=8 | FileCheck %s --check-prefix=GIVEN
// GIVEN-NOT: joined_groups

// CHECK-LABEL: simt.kernel @along_x local_size [16, 1, 1] {{.*}}joined_groups = 16
// CHECK:         %[[SPAN:.*]] = simt.group_span
// CHECK-NEXT:    llvm.icmp "ult" %{{.*}}, %[[SPAN]]
// CHECK-NEXT:    llvm.cond_br
simt.kernel @along_x local_size [1, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %x = simt.group_id 0
  %wide = llvm.sext %x : i32 to i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %offset = llvm.mul %wide, %four : i64
  simt.store %x, %base[%offset of %size] : i32
  simt.return
}

// CHECK-LABEL: simt.kernel @along_y local_size [1, 1, 1]
simt.kernel @along_y local_size [1, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %y = simt.group_id 1
  %wide = llvm.sext %y : i32 to i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %offset = llvm.mul %wide, %four : i64
  simt.store %y, %base[%offset of %size] : i32
  simt.return
}

// Another workgroup may be waiting for this store.
// CHECK-LABEL: simt.kernel @signals local_size [1, 1, 1]
simt.kernel @signals local_size [1, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %x = simt.group_id 0
  %wide = llvm.sext %x : i32 to i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %offset = llvm.mul %wide, %four : i64
  simt.store %x, %base[%offset of %size] {is_volatile} : i32
  simt.return
}
