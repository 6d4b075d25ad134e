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

// Each invocation reads a place of its own, and the same one in every iteration.
// CHECK-LABEL: @looped
// CHECK:       %[[OWN:.*]] = llvm.zext
// CHECK-NEXT:  simt.load %{{.*}}[%[[OWN]] of
// CHECK-NEXT:  llvm.br {{.*}}
// CHECK-NEXT:  ^{{.*}}(%[[COUNTER:.*]]: i64)
// CHECK-NEXT:  simt.load %{{.*}}[%[[COUNTER]] of
// CHECK-NEXT:  simt.load %{{.*}}[%[[OWN]]] {invariant}
simt.kernel @looped local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  llvm.br ^loop(%size : i64)
^loop(%counter: i64):
  %own = llvm.zext %id : i32 to i64
  %same = simt.load %base[%own of %size] {invariant} : i64
  %next = simt.load %base[%counter of %size] {invariant} : i64
  %unchecked = simt.load %base[%own] {invariant} : i64
  %more = llvm.icmp "ult" %next, %same : i64
  llvm.cond_br %more, ^loop(%next : i64), ^done
^done:
  simt.return
}
