// The baseline CPU has no instruction for halves, floor or fma, so the JIT supplies functions.
// REQUIRES: codegen, glslangValidator, x86_64
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// DEFINE: %{run} = spv-run %t.spv --groups 1 --buffer h=1.5,-0.25,40000,0.1 --buffer f=2.5,-2.5,1e-3,7 --print h --print f
// RUN: %{run} --cpu x86-64 | FileCheck %s
// RUN: %{run} --cpu x86-64-v4 | FileCheck %s
// RUN: %{run} | FileCheck %s
// CHECK: h = [3, -0.5, inf, 0.2]
// CHECK: f = [2, -3, 0, 7]
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Halves { float16_t h[]; };
layout(binding = 1) buffer Floats { float f[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  h[i] += h[i];
  f[i] = floor(f[i]);
}
