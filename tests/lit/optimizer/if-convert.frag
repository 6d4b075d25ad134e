// if-convert flattens nested cheap branches, and leaves one with a derivative or that asks to stay.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --if-convert -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) in vec2 at;
layout(location = 0) out vec2 colour;

void main() {
  vec2 x = at;
  // CHECK-NOT: spirv.BranchConditional
  // CHECK-COUNT-2: spirv.Select {{.*}} : vector<2xi1>, vector<2xf32>
  if (x.x > 0.0) {
    if (x.y > 0.0) x = -x;
  } else x += x;
  // CHECK: spirv.BranchConditional
  // CHECK: spirv.DPdx
  if (x.x > 1.0) x = dFdx(x);
  // CHECK: spirv.BranchConditional {{.*}}DontFlatten
  [[dont_flatten]] if (x.x > 2.0) x *= x;
  colour = x;
}
