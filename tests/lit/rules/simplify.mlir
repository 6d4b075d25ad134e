// spirv-simplify relaxes floats only where the module allows it, and canonicalize never does.
// RUN: spv-opt %s --spirv-simplify | FileCheck %s
// RUN: spv-opt %s --canonicalize | FileCheck %s --check-prefix=STRICT
// RUN: sed 's/\[Shader\]/[Shader, SignedZeroInfNanPreserve]/' %s | spv-opt --spirv-simplify | FileCheck %s --check-prefix=STRICT
// RUN: sed 's/\[Shader\]/[Shader, DenormFlushToZero]/' %s | spv-opt --spirv-simplify | FileCheck %s --check-prefix=STRICT
// RUN: sed 's/\[Shader\]/[Kernel]/' %s | spv-opt --spirv-simplify | FileCheck %s --check-prefix=STRICT
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  // CHECK-LABEL: @scaled
  // CHECK-NEXT:  %[[SIX:.*]] = spirv.Constant 6.0
  // CHECK-NEXT:  spirv.FMul %arg0, %[[SIX]] {relaxed_precision}
  // STRICT-COUNT-2: spirv.FMul
  // STRICT:         @precise
  spirv.func @scaled(%x: f32) -> f32 "None" {
    %two = spirv.Constant 2.0 : f32
    %three = spirv.Constant 3.0 : f32
    %0 = spirv.FMul %two, %x {relaxed_precision} : f32
    %1 = spirv.FMul %0, %three {relaxed_precision} : f32
    spirv.ReturnValue %1 : f32
  }

  // CHECK-LABEL:   @precise
  // CHECK-COUNT-2: spirv.FMul
  spirv.func @precise(%x: f32) -> f32 "None" {
    %three = spirv.Constant 3.0 : f32
    %0 = spirv.FMul %x, %three {no_contraction} : f32
    %1 = spirv.FMul %0, %three : f32
    spirv.ReturnValue %1 : f32
  }

  // CHECK-LABEL:   @would_overflow
  // CHECK-COUNT-2: spirv.FMul %{{arg0|0}},
  spirv.func @would_overflow(%x: f32) -> f32 "None" {
    %huge = spirv.Constant 1.0e30 : f32
    %0 = spirv.FMul %x, %huge : f32
    %1 = spirv.FMul %0, %huge : f32
    spirv.ReturnValue %1 : f32
  }

  // CHECK-LABEL: @signs
  // CHECK-NEXT:  %[[SUM:.*]] = spirv.IAdd %arg0, %arg1 : {{.*}}i32
  // CHECK-NEXT:  spirv.Bitcast %arg1
  // CHECK-NEXT:  spirv.UDiv %[[SUM]]
  spirv.func @signs(%x: i32, %y: si32) -> i32 "None" {
    %0 = spirv.Bitcast %x : i32 to si32
    %1 = spirv.IAdd %0, %y : si32
    %2 = spirv.Bitcast %1 : si32 to i32
    %3 = spirv.Bitcast %y : si32 to i32
    %4 = spirv.UDiv %2, %3 : i32
    spirv.ReturnValue %4 : i32
  }

  // CHECK-LABEL: @integers
  // CHECK-NEXT:  %[[C:.*]] = spirv.Constant 7 : i32
  // CHECK-NEXT:  %[[R:.*]] = spirv.ISub %[[C]], %arg0
  // CHECK-NEXT:  spirv.ReturnValue %[[R]]
  spirv.func @integers(%x: i32, %y: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %ten = spirv.Constant 10 : i32
    %0 = spirv.IAdd %y, %x : i32
    %1 = spirv.ISub %0, %y : i32
    %2 = spirv.IAdd %three, %1 : i32
    %3 = spirv.ISub %ten, %2 : i32
    spirv.ReturnValue %3 : i32
  }
}
