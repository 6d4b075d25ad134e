// RUN: spv-opt %s --simt-extend-halves --cse | FileCheck %s

// A sum goes round its loop as a float, and is rounded where it is stored.
// CHECK-LABEL: @sum
// CHECK:       %[[FIRST:.*]] = llvm.fpext
// CHECK:       llvm.br ^[[LOOP:.*]](%[[FIRST]] : f32)
// CHECK:       ^[[LOOP]](%[[SUM:.*]]: f32):
// CHECK-NEXT:  %[[NEXT:.*]] = llvm.intr.fmuladd(%[[FIRST]], %[[FIRST]], %[[SUM]]) : (f32, f32, f32) -> f32
// CHECK-NEXT:  llvm.cond_br {{.*}}(%[[NEXT]] : f32)
// CHECK:       %[[ROUNDED:.*]] = llvm.fptrunc %[[NEXT]]
// CHECK-NEXT:  simt.store %[[ROUNDED]]
simt.kernel @sum local_size [64, 1, 1] interface {} {
  %shared = simt.allocate <workgroup> 4
  %zero = llvm.mlir.constant(0 : i64) : i64
  %x = simt.load %shared[%zero] : f16
  %again = llvm.fcmp "olt" %x, %x : f16
  llvm.br ^loop(%x : f16)
^loop(%sum: f16):
  %next = llvm.intr.fmuladd(%x, %x, %sum) : (f16, f16, f16) -> f16
  llvm.cond_br %again, ^loop(%next : f16), ^done
^done:
  simt.store %next, %shared[%zero] : f16
  simt.return
}

// A private array of sums holds floats, unless it is also read as something else.
// CHECK-LABEL: @arrays
// CHECK:       %[[SUMS:.*]] = simt.allocate <private> 32
// CHECK:       %[[PUNNED:.*]] = simt.allocate <private> 16
// CHECK:       %[[OFFSET:.*]] = llvm.mul
// CHECK:       %[[OLD:.*]] = simt.load %[[SUMS]][%[[OFFSET]]] : f32
// CHECK:       %[[NEW:.*]] = llvm.fadd %[[OLD]], %[[OLD]]
// CHECK:       simt.store %[[NEW]], %[[SUMS]][%[[OFFSET]]] : f32
// CHECK:       simt.store {{.*}}, %[[PUNNED]]{{.*}} : f16
simt.kernel @arrays local_size [64, 1, 1] interface {} {
  %sums = simt.allocate <private> 16
  %punned = simt.allocate <private> 16
  %id = simt.local_index
  %offset = llvm.zext %id : i32 to i64
  %old = simt.load %sums[%offset] : f16
  %new = llvm.fadd %old, %old {fastmathFlags = #llvm.fastmath<contract>} : f16
  simt.store %new, %sums[%offset] : f16
  simt.store %new, %punned[%offset] : f16
  simt.store %id, %punned[%offset] : i32
  simt.return
}

// What is compared stays a half, even by way of a copy. So does an op that may not be contracted.
// CHECK-LABEL: @decided
// CHECK:       %[[SQUARE:.*]] = llvm.fmul {{.*}} : f16
// CHECK:       %[[SAME:.*]] = llvm.fpext %[[SQUARE]]
// CHECK:       llvm.fadd %[[SAME]], {{.*}} : f32
// CHECK:       llvm.fsub {{.*}} : f16
simt.kernel @decided local_size [64, 1, 1] interface {} {
  %shared = simt.allocate <workgroup> 4
  %zero = llvm.mlir.constant(0 : i64) : i64
  %x = simt.load %shared[%zero] : f16
  %square = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<contract>} : f16
  %negated = llvm.fneg %square : f16
  %is_small = llvm.fcmp "olt" %negated, %x : f16
  %sum = llvm.fadd %square, %x {fastmathFlags = #llvm.fastmath<contract>} : f16
  %exact = llvm.fsub %sum, %x : f16
  %result = llvm.select %is_small, %exact, %x : i1, f16
  simt.store %result, %shared[%zero] : f16
  simt.return
}

// CHECK-LABEL: @native
// CHECK-NOT:   f32
simt.kernel @native local_size [64, 1, 1] interface {} attributes {target = {f16}} {
  %shared = simt.allocate <workgroup> 4
  %zero = llvm.mlir.constant(0 : i64) : i64
  %x = simt.load %shared[%zero] : f16
  %square = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<contract>} : f16
  simt.store %square, %shared[%zero] : f16
  simt.return
}
