// RUN: spv-opt %s --simt-widen=lanes=8 --canonicalize | FileCheck %s
// While the last lane's counter is below the bound, the loop compares and blends no vector.

// CHECK:      %[[LAST:.*]] = llvm.add %[[FIRST:.*]], %{{.*}} : i32
// CHECK:      %[[ALL_STAY:.*]] = llvm.icmp "ult" %[[LAST]], %{{.*}} : i32
// CHECK-NOT:  llvm.select
// CHECK:      llvm.cond_br %[[ALL_STAY]] weights([2000, 1])
// CHECK:      llvm.select {{.*}} vector<8xi32>
simt.kernel @k local_size [8, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %bound = simt.group_count 0
  %eight = llvm.mlir.constant(8 : i32) : i32
  %id = simt.local_index
  llvm.br ^test(%id : i32)
^test(%counter: i32):
  %stays = llvm.icmp "ult" %counter, %bound : i32
  llvm.cond_br %stays, ^body, ^done
^body:
  %next = llvm.add %counter, %eight : i32
  llvm.br ^test(%next : i32)
^done:
  simt.store %counter, %base[%size of %size] : i32
  simt.return
}
