// RUN: spv-opt %s --convert-simt-to-llvm | FileCheck %s
// The kernel gets the signature of the ABI, and a loop over workgroups that clears their memory.

// CHECK:      llvm.func @k(%{{.*}}: !llvm.ptr, %{{.*}}: !llvm.ptr, %[[SCRATCH:.*]]: !llvm.ptr {{.*}}, %{{.*}}: i64, %[[END:.*]]: i64)
// CHECK-SAME: simt.local_size = array<i32: 64, 1, 1>, simt.scratch_size = 64 : i64
// CHECK:      ^bb1(%{{.*}}: i32, %[[Y:.*]]: i32, %{{.*}}: i32, %[[NUMBER:.*]]: i64):
// CHECK-NEXT: llvm.icmp "ult" %[[NUMBER]], %[[END]]
// CHECK:      "llvm.intr.memset"(%[[SCRATCH]],
// CHECK:      llvm.store %[[Y]], %[[SCRATCH]]
simt.kernel @k local_size [64, 1, 1] interface {}
    attributes {simt.lanes = 8, simt.scratch_size = 64, simt.group_memory = array<i64: 0, 64>} {
  %cell = simt.scratch 0
  %y = simt.group_id 1
  llvm.store %y, %cell : i32, !llvm.ptr
  simt.return
}
