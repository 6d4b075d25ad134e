// Which products may fuse with sums: a decoration decides, or else the default for the op's type.
// REQUIRES: current-spirv-headers
// RUN: spv-opt %s --convert-spirv-to-simt | FileCheck %s

spirv.module Logical GLSL450 {
  // CHECK-LABEL: simt.kernel @no_defaults
  // CHECK:       llvm.fmul {{.*}}<contract>
  // CHECK-NEXT:  llvm.fadd %{{[0-9]+}}, %{{[0-9]+}} : f32
  // CHECK-NEXT:  llvm.fsub %{{[0-9]+}}, %{{[0-9]+}} : f32
  // CHECK-NEXT:  llvm.fmul {{.*}}<contract>
  // CHECK-NEXT:  llvm.intr.fma(
  // CHECK-NEXT:  llvm.intr.fmuladd(
  spirv.func @no_defaults() "None" {
    %x = spirv.Undef : f32
    %0 = spirv.FMul %x, %x : f32
    %1 = spirv.FAdd %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<None>} : f32
    %2 = spirv.FSub %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|AllowReassoc>} : f32
    %3 = spirv.FMul %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<Fast>} : f32
    %4 = spirv.GL.Fma %x, %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<None>} : f32
    %5 = spirv.GL.Fma %x, %x, %x : f32
    spirv.Return
  }

  // A type that has no default beside one that has allows nothing.
  // CHECK-LABEL: simt.kernel @defaults
  // CHECK:       llvm.fmul {{.*}}<contract>} : f16
  // CHECK-NEXT:  llvm.fmul %{{[0-9]+}}, %{{[0-9]+}} : f32
  // CHECK-NEXT:  llvm.fmul %{{[0-9]+}}, %{{[0-9]+}} : f64
  // CHECK-NEXT:  llvm.fadd {{.*}}<contract>} : f32
  // CHECK-NEXT:  llvm.fadd %{{[0-9]+}}, %{{[0-9]+}} : f16
  spirv.func @defaults() "None" {
    %h = spirv.Undef : f16
    %f = spirv.Undef : f32
    %d = spirv.Undef : f64
    %0 = spirv.FMul %h, %h : f16
    %1 = spirv.FMul %f, %f : f32
    %2 = spirv.FMul %d, %d : f64
    %3 = spirv.FAdd %f, %f {fp_fast_math_mode = #spirv.fastmath_mode<AllowContract>} : f32
    %4 = spirv.FAdd %h, %h {fp_fast_math_mode = #spirv.fastmath_mode<None>} : f16
    spirv.Return
  }

  spirv.EntryPoint "GLCompute" @no_defaults
  spirv.EntryPoint "GLCompute" @defaults
  spirv.ExecutionMode @no_defaults "LocalSize", 1, 1, 1
  spirv.ExecutionMode @defaults "LocalSize", 1, 1, 1
  spirv.ExecutionModeId @defaults "FPFastMathDefault", f16, 0x30000 : i32
  spirv.ExecutionModeId @defaults "FPFastMathDefault", f32, 3 : i32
}
