// RUN: spv-opt %s --simt-cut-barriers | FileCheck %s --implicit-check-not=simt.barrier --implicit-check-not=simt.gang_id
// Each side of the barrier gets a loop over the gangs, and the value that crosses it a place in
// scratch memory for each gang.

// CHECK:     simt.scratch_size = 288 : i64
// CHECK:     ^[[FIRST:bb[0-9]+]](%{{.*}}: i32):
// CHECK:     %[[X:.*]] = llvm.load %{{.*}} -> vector<8xi32>
// CHECK:     simt.scratch 32
// CHECK:     llvm.store %[[X]]
// CHECK:     llvm.cond_br %{{.*}}, ^[[FIRST]](
// CHECK:     ^[[SECOND:bb[0-9]+]](%{{.*}}: i32):
// CHECK:     simt.scratch 32
// CHECK:     %[[KEPT:.*]] = llvm.load %{{.*}} -> vector<8xi32>
// CHECK:     llvm.store %[[KEPT]]
// CHECK:     llvm.cond_br %{{.*}}, ^[[SECOND]](
simt.kernel @k local_size [64, 1, 1] interface {}
    attributes {simt.lanes = 8, simt.gangs = 8, simt.scratch_size = 32} {
  %cell = simt.scratch 0
  %x = llvm.load %cell : !llvm.ptr -> vector<8xi32>
  simt.barrier
  llvm.store %x, %cell : vector<8xi32>, !llvm.ptr
  simt.return
}
