// Which ops are expanded, and in which type. tests/exec/maths measures the results.
// RUN: spv-opt %s --expand-math | FileCheck %s

// CHECK-LABEL: @halves_are_computed_as_floats
// CHECK:       llvm.fpext %arg0 : vector<4xf16> to vector<4xf32>
// CHECK-NOT:   llvm.intr.exp
// CHECK:       llvm.fptrunc {{.*}} to vector<4xf16>
llvm.func @halves_are_computed_as_floats(%x: vector<4xf16>) -> vector<4xf16> {
  %0 = llvm.intr.exp(%x) : (vector<4xf16>) -> vector<4xf16>
  llvm.return %0 : vector<4xf16>
}

// CHECK-LABEL: @a_precise_sine_is_left_to_libm
// CHECK-NEXT:  llvm.intr.sin(%arg0) {llvm.precise}
// CHECK-NOT:   llvm.intr.sin
llvm.func @a_precise_sine_is_left_to_libm(%x: f32) -> f32 {
  %0 = llvm.intr.sin(%x) {llvm.precise} : (f32) -> f32
  %1 = llvm.intr.sin(%0) {llvm.precise, fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
  llvm.return %1 : f32
}

// CHECK-LABEL: @a_cube_is_two_products
// CHECK:       %[[SQUARE:.*]] = llvm.fmul %arg0, %arg0
// CHECK-NEXT:  %[[CUBE:.*]] = llvm.fmul %[[SQUARE]], %arg0
// CHECK-NEXT:  llvm.return %[[CUBE]]
llvm.func @a_cube_is_two_products(%x: f32) -> f32 {
  %three = llvm.mlir.constant(3.0 : f32) : f32
  %0 = llvm.intr.pow(%x, %three) : (f32, f32) -> f32
  llvm.return %0 : f32
}
