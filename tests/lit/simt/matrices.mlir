// RUN: spv-opt %s --split-input-file --verify-diagnostics --convert-spirv-to-simt | FileCheck %s

!a = !spirv.coopmatrix<16x32xi8, Subgroup, MatrixA>
!b = !spirv.coopmatrix<32x8xi8, Subgroup, MatrixB>
!c = !spirv.coopmatrix<16x8xi32, Subgroup, MatrixAcc>
!word = !spirv.ptr<i32, Workgroup>

// The accumulator stays in one tile, round the loop and out of it.
// CHECK:      simt.matrix_load %[[SUM:[0-9]+]][{{.*}} shape [16, 8] of [i32]
// CHECK-NOT:  simt.load
// CHECK:      simt.matrix_load %[[A:[0-9]+]][{{.*}} shape [16, 32] of [i8]
// CHECK:      simt.matrix_load %[[B:[0-9]+]][{{.*}} shape [32, 8] of [i8] {column_major}
// CHECK:      simt.matrix_multiply %[[SUM]][{{.*}}], %[[A]][{{.*}}], %[[B]][{{.*}}], %[[SUM]][
// CHECK-SAME:   shape [16, 8, 32] of [ui32, si8, ui8, ui32] {saturating}
// CHECK-NOT:  simt.load
// CHECK:      simt.matrix_store %[[SUM]][
spirv.module Logical Vulkan {
  spirv.GlobalVariable @memory : !word
  spirv.func @main() "None" {
    %at = spirv.mlir.addressof @memory : !word
    %stride = spirv.Constant 8 : i32
    %again = spirv.Undef : i1
    %first = spirv.KHR.CooperativeMatrixLoad %at, %stride, <RowMajor> : !word, i32 -> !c
    spirv.Branch ^loop(%first : !c)
  ^loop(%sum: !c):
    %a = spirv.KHR.CooperativeMatrixLoad %at, %stride, <RowMajor> : !word, i32 -> !a
    %b = spirv.KHR.CooperativeMatrixLoad %at, %stride, <ColumnMajor> : !word, i32 -> !b
    %next = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %sum, <ASigned|AccSat> : !a, !b -> !c
    spirv.BranchConditional %again, ^loop(%next : !c), ^done refs[merge: ^done, continue: ^loop]
  ^done:
    spirv.KHR.CooperativeMatrixStore %at, %next, %stride, <RowMajor> : !word, !c, i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}

// -----

spirv.module Logical Vulkan {
  spirv.func @main() "None" {
    // expected-error @+1 {{but on the CPU only subgroups share matrices}}
    %0 = spirv.Undef : !spirv.coopmatrix<16x16xf32, Workgroup, MatrixAcc>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}

// -----

spirv.module Logical Vulkan {
  spirv.func @main() "None" {
    // expected-error @+1 {{but a matrix needs sides of 1 to 256 elements}}
    %0 = spirv.Undef : !spirv.coopmatrix<16x257xf32, Subgroup, MatrixAcc>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
