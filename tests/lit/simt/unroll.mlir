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

// CHECK-LABEL: @a_row_is_read_four_at_a_time
// CHECK:       llvm.intr.usub.sat
// CHECK-COUNT-5: simt.load
// CHECK-NOT:   simt.load
simt.kernel @a_row_is_read_four_at_a_time local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %length = simt.group_count 0
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i64) : i64
  %id = simt.local_id 0
  %row = llvm.mul %id, %length : i32
  llvm.br ^test(%zero, %zero : i32, i32)
^test(%column: i32, %sum: i32):
  %more = llvm.icmp "ult" %column, %length : i32
  llvm.cond_br %more, ^body, ^done
^body:
  %index = llvm.add %row, %column : i32
  %wide = llvm.sext %index : i32 to i64
  %offset = llvm.mul %wide, %four : i64
  %word = simt.load %base[%offset of %size] : i32
  %greater = llvm.add %sum, %word : i32
  %next = llvm.add %column, %one : i32
  llvm.br ^test(%next, %greater : i32, i32)
^done:
  simt.store %sum, %base[%size of %size] : i32
  simt.return
}
