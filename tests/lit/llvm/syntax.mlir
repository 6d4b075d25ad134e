// Each custom form prints as it was written, also by way of the generic form.
// RUN: spv-opt %S/Inputs/forms.mlir | sed 's| *//.*||' | diff -B - %S/Inputs/forms.mlir
// RUN: spv-opt %S/Inputs/forms.mlir --mlir-print-op-generic | spv-opt | sed 's| *//.*||' \
// RUN:   | diff -B - %S/Inputs/forms.mlir

// What MLIR has no syntax for.
// RUN: spv-opt %s | spv-opt | FileCheck %s

// CHECK: llvm.intr.fptosi.sat(%arg1) : (f32) -> i8
// CHECK: llvm.cond_br %arg0, ^bb2, ^bb3 refs[merge: ^bb3, continue: ^bb2]
llvm.func @extensions(%more: i1, %x: f32) {
  %0 = llvm.intr.fptosi.sat(%x) : (f32) -> i8
  llvm.br ^head
^head:
  llvm.cond_br %more, ^next, ^done refs[merge: ^done, continue: ^next]
^next:
  llvm.br ^head
^done:
  llvm.return
}
