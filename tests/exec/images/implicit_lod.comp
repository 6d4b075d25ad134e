// An implicit level of detail comes from the quad's derivatives: here two texels for each invocation.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --image levels=4x1:levels=3:R32_SFLOAT:1,1,1,1,2,2,4 --sampler levels=linear \
// RUN:   --buffer results=f32[4] --print results | FileCheck %s
// CHECK: results = [2, 3, 2, 3]
#version 450
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsNV) in;
layout(binding = 0) uniform sampler2D levels;
layout(binding = 1) buffer Results { vec4 results; };

void main() {
  vec2 at = vec2(gl_LocalInvocationID.x * 0.5, 0);
  vec4 found = vec4(texture(levels, at).r, texture(levels, at, 0.5).r, textureQueryLod(levels, at * 4));
  if (gl_LocalInvocationIndex == 0) results = found;
}
