// RUN: spv-opt %s --simt-unroll | FileCheck %s

// CHECK-LABEL:   @three_iterations
// CHECK-NOT:     llvm.cond_br
// CHECK-COUNT-3: simt.store
// CHECK-NEXT:    simt.return
simt.kernel @three_iterations local_size [64, 1, 1] interface {} {
  %cells = simt.allocate <workgroup> 4096
  %zero = llvm.mlir.constant(0 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %end = llvm.mlir.constant(12 : i64) : i64
  %id = simt.local_index
  llvm.br ^header(%zero : i64)
^header(%at: i64):
  %more = llvm.icmp "ult" %at, %end : i64
  llvm.cond_br %more, ^body, ^done
^body:
  simt.store %id, %cells[%at] : i32
  %next = llvm.add %at, %four : i64
  llvm.br ^header(%next : i64)
^done:
  simt.return
}

// CHECK-LABEL: @too_many_iterations
// CHECK:       llvm.cond_br
simt.kernel @too_many_iterations local_size [64, 1, 1] interface {} {
  %cells = simt.allocate <workgroup> 4096
  %zero = llvm.mlir.constant(0 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %end = llvm.mlir.constant(4096 : i64) : i64
  %id = simt.local_index
  llvm.br ^header(%zero : i64)
^header(%at: i64):
  %more = llvm.icmp "ult" %at, %end : i64
  llvm.cond_br %more, ^body, ^done
^body:
  simt.store %id, %cells[%at] : i32
  %next = llvm.add %at, %four : i64
  llvm.br ^header(%next : i64)
^done:
  simt.return
}
