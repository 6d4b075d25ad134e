// RUN: spv-opt %s --simt-hoist-loads | FileCheck %s
// A checked load of memory that never changes is safe anywhere. Another may see a store.

// CHECK:      simt.load {{.*}} {invariant} : i32
// CHECK-NEXT: llvm.cond_br
// CHECK:      simt.load
// CHECK-NOT:  invariant
simt.kernel @k local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  %is_odd = llvm.trunc %id : i32 to i1
  llvm.cond_br %is_odd, ^odd, ^done
^odd:
  %zero = llvm.mlir.constant(0 : i64) : i64
  %fixed = simt.load %base[%zero of %size] {invariant} : i32
  %changing = simt.load %base[%zero of %size] : i32
  llvm.br ^done
^done:
  simt.return
}
