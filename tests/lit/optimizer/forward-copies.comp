// A copy of constant memory is not made. A copy of a buffer is, since the buffer may change.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-forward-copies --adce -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s --implicit-check-not='Store "Workgroup"'
#version 450
layout(binding = 0) buffer Data { uint index; uvec4 live; float result; };
layout(push_constant) uniform Push { mat4 fixed_one; };
shared uint unread;

// CHECK-NOT: debug_name = "copy"
// CHECK: spirv.Variable init({{.*}}debug_name = "table"
// CHECK: spirv.Store "Function"
// CHECK: spirv.Load "PushConstant" {{.*}} : f32
void main() {
  float table[3] = float[](1.0, 2.0, 4.0);
  mat4 copy = fixed_one;
  uvec4 snapshot = live;
  live = uvec4(0u);
  unread = index;
  result = table[index] + copy[index][snapshot[index]];
}
