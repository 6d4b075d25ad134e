// Filtering stays within a signed channel's range. An image that is not bound has no alpha, and no border.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-run %t.spv --groups 64 --image darkest=2x2:R8_SNORM:128,129,128,129 --sampler darkest=linear \
// RUN:   --image wide:0=1x1:0 --image framed:0=1x1:R32_SFLOAT:3 --sampler frame=border,color=1/1/1/1 \
// RUN:   --buffer results=u32[4] --print results | FileCheck %s
// CHECK: results = {below = 0, alphas = [1, 0], border = 0}
#version 450
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 64) in;
layout(binding = 0) uniform sampler2D darkest;
layout(binding = 1, r64ui) uniform u64image2D wide[2];
layout(binding = 2) buffer Results { uint below, alphas[2]; float border; } results;
layout(binding = 3) uniform texture2D framed[2];
layout(binding = 4) uniform sampler frame;

void main() {
  vec2 at = vec2(gl_LocalInvocationIndex, gl_WorkGroupID.x) / 63;
  if (textureLod(darkest, at, 0).r < -1) atomicAdd(results.below, 1);
  results.border = textureLod(sampler2D(framed[1], frame), vec2(0.5), 0).r;
  results.alphas[0] = uint(imageLoad(wide[0], ivec2(0)).a);
  results.alphas[1] = uint(imageLoad(wide[1], ivec2(0)).a);
}
