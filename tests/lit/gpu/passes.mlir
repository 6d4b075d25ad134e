// What each pass is for, on one function.
// RUN: spv-opt %s --convert-scf-to-cf | FileCheck %s --check-prefix=CF
// RUN: spv-opt %s --arith-expand | FileCheck %s --check-prefix=EXPAND
// RUN: spv-opt %s --vector-unroll | FileCheck %s --check-prefix=UNROLL
// RUN: spv-opt %s --vector-unroll --arith-emulate-wide-int | FileCheck %s --check-prefix=WIDE
// RUN: spv-opt %s --map-memref-spirv-storage-class | FileCheck %s --check-prefix=MAP
// RUN: spv-opt %s --spirv-attach-target='ver=v1.3 caps=Shader,Int8' | FileCheck %s --check-prefix=TARGET
// RUN: spv-opt %s --convert-math-to-spirv | FileCheck %s --check-prefix=MATH
// RUN: spv-opt %s --convert-vector-to-spirv --convert-index-to-spirv --convert-arith-to-spirv --convert-math-to-spirv \
// RUN:   --convert-memref-to-spirv --convert-scf-to-spirv --convert-func-to-spirv --reconcile-unrealized-casts \
// RUN:   | FileCheck %s --check-prefix=ALL --implicit-check-not='{{unrealized|arith\.|scf\.|memref|vector\.}}'
// RUN: spv-opt %s --convert-scf-to-cf --convert-cf-to-spirv --spirv-structurize | FileCheck %s --check-prefix=STRUCTURE

// CF: cf.br ^[[HEADER:bb[0-9]+]](
// CF: arith.cmpi slt
// CF: cf.cond_br
// CF: cf.br ^[[HEADER]](
// EXPAND-NOT: ceildivui
// EXPAND: arith.divui
// UNROLL-COUNT-5: memref.load
// WIDE: func.func @f({{.*}}: vector<2xi32>) -> vector<2xi32>
// MAP: memref<8xf32, #spirv.storage_class<Workgroup>>
// TARGET: gpu.module @empty [#spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], []>
// MATH: spirv.GL.Sqrt
// ALL: spirv.func @f
// ALL: refs[merge: ^{{.*}}, continue: ^
// STRUCTURE: refs[merge: ^{{.*}}, continue: ^
func.func @f(%m: memref<8xf32, 3>, %n: index, %x: i64) -> i64 {
  %c0 = index.constant 0
  %c2 = arith.constant 2 : index
  %end = arith.ceildivui %n, %c2 : index
  %r = scf.for %i = %c0 to %end step %c2 iter_args(%a = %x) -> (i64) {
    %v = vector.load %m[%i] : memref<8xf32, 3>, vector<5xf32>
    %sum = vector.reduction <add>, %v : vector<5xf32> into f32
    %root = math.sqrt %sum : f32
    memref.store %root, %m[%i] : memref<8xf32, 3>
    %b = arith.addi %a, %x : i64
    scf.yield %b : i64
  }
  return %r : i64
}
gpu.module @empty {}
