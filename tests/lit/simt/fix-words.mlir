// RUN: spv-opt %s --simt-fix-words=fixed=push+4=0x01020304,push+8=5,2:1+0=77 | FileCheck %s
// RUN: not spv-opt %s --simt-fix-words=fixed=push+2=1 2>&1 | FileCheck %s --check-prefix=ERROR
// Integers become constants if all their bytes are known. Floats, and what may change, do not.

// CHECK: llvm.mlir.constant(258 : i16)
// CHECK: llvm.mlir.constant(21491745540 : i64)
// CHECK: simt.load {{.*}} : i64
// CHECK: simt.load {{.*}} : f32
// CHECK: llvm.mlir.constant(77 : i32)
// CHECK: simt.load {{.*}} : i32
// ERROR: error: a fixed word is push+OFFSET=VALUE or {{.*}}, not 'push+2=1'
simt.kernel @k local_size [8, 1, 1]
    interface {resources = [{kind = "push"}, {kind = "uniform", set = 2, binding = 1}]} {
  %push, %push_size = simt.resource 0
  %uniform, %uniform_size = simt.resource 1
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c6 = llvm.mlir.constant(6 : i64) : i64
  %half = simt.load %push[%c6 of %push_size] {invariant} : i16
  %both = simt.load %push[%c4 of %push_size] {invariant} : i64
  %partly_known = simt.load %push[%c0 of %push_size] {invariant} : i64
  %float = simt.load %push[%c4 of %push_size] {invariant} : f32
  %word = simt.load %uniform[%c0 of %uniform_size] {invariant} : i32
  %aliased = simt.load %uniform[%c0 of %uniform_size] : i32
  simt.return
}
