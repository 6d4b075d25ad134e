// RUN: spv-opt %s --simt-fold-ranges | FileCheck %s
// Each local id is below 8, but only some are below 7.

// CHECK: llvm.mlir.constant(true)
// CHECK: llvm.icmp "ult"
// CHECK: llvm.mlir.constant(0 : i32)
simt.kernel @k local_size [8, 4, 1] interface {} {
  %id = simt.local_id 0
  %seven = llvm.mlir.constant(7 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %always = llvm.icmp "ult" %id, %eight : i32
  %sometimes = llvm.icmp "ult" %id, %seven : i32
  %quotient = llvm.udiv %id, %eight : i32
  simt.return
}
