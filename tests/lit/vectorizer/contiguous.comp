// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-to-cpu --emit=llvm | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
// Consecutive invocations read and write whole vectors, under one test of range.
// CHECK: load <8 x float>
// CHECK: call <8 x float> @llvm.{{fma|fmuladd}}.
// CHECK: store <8 x float>
#version 450
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer X { float x[]; };
layout(binding = 1) buffer Y { float y[]; };
layout(push_constant) uniform Params { uint n; float a; } p;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= p.n) return;
  y[i] = p.a * x[i] + y[i];
}
