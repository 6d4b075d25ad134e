// RUN: spv-opt %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: spv-opt %s --split-input-file --verify-diagnostics --mlir-print-op-generic | spv-opt --split-input-file | FileCheck %s

// CHECK:      func.func private @pair(i32 {some.note}) -> (i32, tensor<2xf32>)
// CHECK-NEXT: func.func @twice(%arg0: i32) -> i32 attributes {no_inline} {
// CHECK-NEXT:   %0:2 = call @pair(%arg0) : (i32) -> (i32, tensor<2xf32>)
// CHECK-NEXT:   %1 = spirv.IAdd %0#0, %0#0 : i32
// CHECK-NEXT:   {{ }}return %1 : i32
func.func private @pair(i32 {some.note}) -> (i32, tensor<2xf32>)
func.func @twice(%x: i32) -> i32 attributes {no_inline} {
  %both:2 = func.call @pair(%x) : (i32) -> (i32, tensor<2xf32>)
  %sum = spirv.IAdd %both#0, %both#0 : i32
  return %sum : i32
}
// -----
func.func @wrong(%x: i32) -> f32 {
  // expected-error @+1 {{does not match the function's type (i32) -> f32}}
  return %x : i32
}
// -----
func.func @wrong(%x: i32) {
  // expected-error @+1 {{does not match the callee's type (i32) -> ()}}
  call @wrong() : () -> ()
  return
}
// -----
func.func @wrong() {
  // expected-error @+1 {{calls @nothing, which is not a func.func}}
  call @nothing() : () -> ()
  return
}
