// Atomics on texels of 32 and 64 bits, from many threads. Those out of range are dropped.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-run %t.spv --groups 100 --image counts=2x2 --image sums=2x1 --image wide=2x1:0,0x500000007 \
// RUN:   --print counts --print sums --print wide | FileCheck %s
// CHECK: counts = [100, 100, 100, 100]
// CHECK: sums = [600, 0]
// CHECK: wide = [47244640256, 21474836488]
#version 450
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 4, local_size_y = 3) in;
layout(binding = 0, r32i) uniform iimage2D counts;
layout(binding = 1, r32f) uniform image2D sums;
layout(binding = 2, r64ui) uniform u64image2D wide;

void main() {
  imageAtomicAdd(counts, ivec2(gl_LocalInvocationID.xy) - ivec2(1, 0), 1);
  imageAtomicAdd(sums, ivec2(0), 0.5);
  imageAtomicMax(wide, ivec2(0), uint64_t(gl_LocalInvocationIndex) << 32);
  if (gl_GlobalInvocationID == uvec3(0)) imageStore(wide, ivec2(1, 0), imageLoad(wide, ivec2(1, 0)) + 1);
}
