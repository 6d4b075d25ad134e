// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Bools are bits of a mask on some targets and whole lanes on others.
//| flags = [[i * i // 3 % 2, i * i // 5 % 2] for i in range(128)]
//| def sources(i, size):
//|     return i ^ 2, i - i % 4 + i // 4 % 4, i - 3 * (i % size >= 3), i + 5 * (i % size + 5 < size)
//| for target in "sse4", "avx2", "avx512":
//|     for size in 8, 16, 32, 64:
//|         check({0: u32(x for pair in flags for x in pair)},
//|               {1: u32(x for i in range(128) for n in sources(i, size) for x in flags[n])},
//|               lowering=f"target={target} subgroup-size={size}")
#version 450
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(local_size_x = 32, local_size_y = 4) in;
layout(binding = 0) readonly buffer In { bvec2 flags[]; };
layout(binding = 1) writeonly buffer Out { uvec2 results[][4]; };

void main() {
  uint i = gl_LocalInvocationIndex, lane = gl_SubgroupInvocationID;
  bvec2 own = flags[i], up = subgroupShuffleUp(own, 3), down = subgroupShuffleDown(own, 5);
  results[i][0] = uvec2(subgroupQuadSwapVertical(own));
  results[i][1] = uvec2(subgroupQuadBroadcast(own, i / 4 % 4));
  results[i][2] = uvec2(lane >= 3 ? up : own);
  results[i][3] = uvec2(lane + 5 < gl_SubgroupSize ? down : own);
}
