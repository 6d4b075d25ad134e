// A component that only passes through arithmetic and a loop, and is then left out, is not computed.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --spirv-trim-components --adce -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s --implicit-check-not=GL.Sin
#version 450
layout(location = 0) in vec4 a;
layout(location = 0) out vec2 result;

void main() {
  vec4 v = vec4(a.x, cos(a.y), 0.0, sin(a.w));
  v.z = sin(a.z);
  while (v.x < 9.0) v = v * a + a;
  // CHECK: spirv.GL.Cos
  result = v.xy;
}
