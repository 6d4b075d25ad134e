// RUN: spv-opt %s --simt-contract --canonicalize | FileCheck %s --implicit-check-not=fastmath

// CHECK:      %[[X:.*]] = simt.load
// CHECK-NEXT: %[[SUM:.*]] = llvm.intr.fmuladd(%[[X]], %[[X]], %[[X]])
// CHECK-NEXT: %[[NEGATED:.*]] = llvm.fneg %[[SUM]]
// CHECK-NEXT: %[[REST:.*]] = llvm.intr.fmuladd(%[[NEGATED]], %[[X]], %[[X]])
// A product that has two users, or that is precise, is rounded.
// CHECK-NEXT: %[[SHARED:.*]] = llvm.fmul %[[REST]], %[[X]]
// CHECK-NEXT: %[[TWICE:.*]] = llvm.fadd %[[SHARED]], %[[SHARED]]
// CHECK-NEXT: %[[EXACT:.*]] = llvm.fmul %[[TWICE]], %[[X]]
// CHECK-NEXT: llvm.fadd %[[EXACT]], %[[X]]
#contract = #llvm.fastmath<contract>
simt.kernel @k local_size [64, 1, 1] interface {} {
  %memory = simt.allocate <workgroup> 4
  %zero = llvm.mlir.constant(0 : i64) : i64
  %x = simt.load %memory[%zero] : f32
  %square = llvm.fmul %x, %x {fastmathFlags = #contract} : f32
  %sum = llvm.fadd %x, %square {fastmathFlags = #contract} : f32
  %product = llvm.fmul %sum, %x {fastmathFlags = #contract} : f32
  %rest = llvm.fsub %x, %product {fastmathFlags = #contract} : f32
  %shared = llvm.fmul %rest, %x {fastmathFlags = #contract} : f32
  %twice = llvm.fadd %shared, %shared {fastmathFlags = #contract} : f32
  %exact = llvm.fmul %twice, %x : f32
  %result = llvm.fadd %exact, %x {fastmathFlags = #contract} : f32
  simt.store %result, %memory[%zero] : f32
  simt.return
}
