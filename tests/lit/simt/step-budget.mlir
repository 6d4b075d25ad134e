// RUN: spv-opt %s --simt-step-budget=steps=100 | FileCheck %s
// A loop's header counts its visits. Past the limit the invocation records that, and returns.

// CHECK:      resources = [{kind = "report",
// CHECK-SAME: sites = [{{{.*}}line = [[#@LINE+10]] : i64, memory = "", what = "loop"}]
// CHECK:      %[[STEPS:.*]] = llvm.mlir.constant(100 : i64)
// CHECK:      %[[MAY:.*]] = llvm.icmp "ult" %{{.*}}, %[[STEPS]]
// CHECK:      llvm.cond_br %[[MAY]], ^[[BODY:bb[0-9]+]], ^[[STOP:bb[0-9]+]] refs[merge: ^{{.*}}, continue: ^[[BODY]]]
// CHECK:      ^[[STOP]]:
// CHECK:      simt.atomic_cas
// CHECK:      simt.return
simt.kernel @k local_size [8, 1, 1] interface {} {
  llvm.br ^loop
^loop:
  llvm.br ^loop refs[merge: ^done, continue: ^loop]
^done:
  simt.return
}
