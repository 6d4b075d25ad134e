// RUN: spv-opt %s --simt-report-bounds | FileCheck %s
// An access only remembers whether it was the first out of range. The return records that.

// CHECK:      resources = [{binding = 3 : i64, kind = "storage",{{.*}}}, {kind = "report",
// CHECK-SAME: line = [[#@LINE+10]] : i64, memory = "buffer 0:3", what = "store"}]
// CHECK:      llvm.intr.usub.sat(%{{.*}}, %[[OFFSET:[0-9]+]])
// CHECK:      llvm.select %{{.*}}, %[[OFFSET]],
// CHECK:      simt.store %{{.*}}[%[[OFFSET]] of
// CHECK:      simt.atomic_cas
// CHECK:      simt.return
simt.kernel @k local_size [8, 1, 1] interface {resources = [{kind = "storage", binding = 3}]} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  %offset = llvm.sext %id : i32 to i64
  simt.store %id, %base[%offset of %size] : i32
  simt.return
}
