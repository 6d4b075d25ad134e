// Swizzles and insertions become one shuffle, and functions of constants fold where they are defined.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --spirv-simplify -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 mixed;
layout(location = 1) out vec4 folded;

void main() {
  vec4 first = a, second = b, v = first.wzyx;
  v.y = second.z;
  v.w = second.x;
  // CHECK-NOT: spirv.Composite
  // CHECK: spirv.VectorShuffle [3 : i32, 6 : i32, 1 : i32, 4 : i32]
  // CHECK-NEXT: spirv.Store
  mixed = v;
  float two = 2.0;
  // CHECK-NEXT: %[[UNDEFINED:.*]] = spirv.GL.Pow
  // CHECK-NEXT: spirv.CompositeConstruct %[[EIGHT:.*]], %[[UNDEFINED]], %[[EIGHT]], %[[EIGHT]]
  folded = vec4(pow(two, 3.0), pow(-two, 3.0), dot(vec2(two), vec2(two)), mix(0.0, 4.0, two));
}
