// Arrays of images and of samplers, indexed by lane. An element that is not bound reads as zeros.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: for lanes in 1 8; do spv-run %t.spv --groups 1 --lanes $lanes \
// RUN:   --image pictures:0=2x1:R32_SFLOAT:1,3 --image pictures:1=2x1:R16_SFLOAT:10,30 --image pictures:2=null --image pictures:3=1x1:R8_UNORM:255 \
// RUN:   --sampler samplers:0=nearest --sampler samplers:1=linear --buffer results=f32[8] --print results \
// RUN:   --image counts:0=0,0 --image counts:2=5,5 --print counts:0 --print counts:2 | FileCheck %s || exit 1; done
// CHECK: results = [3, 2, 30, 20, 0, 0, 1, 1]
// CHECK: counts:0 = [1, 1]
// CHECK: counts:2 = [6, 6]
// RUN: not spv-run %t.spv --groups 1 --image counts:0=null --output counts:0=%t.png 2>&1 | grep 'counts:0 is null'
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) uniform texture2D pictures[];
layout(binding = 1) uniform sampler samplers[2];
layout(binding = 2, r32ui) uniform uimageBuffer counts[3];
layout(binding = 3) buffer Results { float results[]; };

float middle_of(texture2D picture, sampler how) { return textureLod(sampler2D(picture, how), vec2(0.5), 0).r; }

void main() {
  uint i = gl_LocalInvocationIndex;
  results[i] = middle_of(pictures[nonuniformEXT(i / 2)], samplers[nonuniformEXT(i % 2)]);
  imageAtomicAdd(counts[nonuniformEXT(i / 2)], int(i % 2), 1);
}
