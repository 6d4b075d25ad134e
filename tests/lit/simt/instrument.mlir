// RUN: spv-opt %s --simt-step-budget=steps=100 --simt-report-bounds | FileCheck %s

// CHECK:      resources = [{binding = 3 : i64, kind = "storage",{{.*}}}, {kind = "report",
// CHECK-SAME: sites = [{{{.*}}line = 20 : i64, memory = "", what = "loop"},
// CHECK-SAME: line = 19 : i64, memory = "buffer 0:3", what = "store"}]
// CHECK:      %[[STEPS:.*]] = llvm.mlir.constant(100 : i64)
// CHECK:      %[[MAY:.*]] = llvm.icmp "ult" %{{.*}}, %[[STEPS]]
// CHECK:      llvm.cond_br %[[MAY]], ^[[BODY:bb[0-9]+]], ^[[STOP:bb[0-9]+]] refs[merge: ^{{.*}}, continue: ^[[BODY]]]
// CHECK:      ^[[STOP]]:
// CHECK:      simt.atomic_cas
// CHECK:      simt.atomic_cas
// CHECK:      simt.return
simt.kernel @k local_size [8, 1, 1] interface {entry = "k", resources = [{kind = "storage", binding = 3}]} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  %offset = llvm.sext %id : i32 to i64
  llvm.br ^loop
^loop:
  simt.store %id, %base[%offset of %size] : i32
  llvm.br ^loop refs[merge: ^done, continue: ^loop]
^done:
  simt.return
}
