// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Shuffles in full subgroups, then arithmetic with some lanes inactive.
//| import math
//| out = []
//| for i in range(16):
//|     first, lane = i - i % 8, i % 8
//|     out += [first + 3, first + lane * 3 % 8, i ^ 5, i - 2 if lane >= 2 else 0, i + 1 if lane < 7 else 0,
//|             i - i % 4 + 2, i ^ 1, i ^ 2, i ^ 3, (i ^ 1) % 3 == 0]
//|     active = [n for n in range(first, first + 8) if n % 5]
//|     before = [n for n in active if n < i]
//|     row = [sum(active), sum(before), math.prod(before) * i, min(6 - n for n in active),
//|            max(before, default=0), sum(n for n in active if n // 4 == i // 4),
//|            all(n != 7 for n in before), sum(n % 2 for n in active) % 2, 2 * sum(active), max(active)]
//|     out += row if i % 5 else [0] * 10
//| check({}, {0: u32(out)})
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 16) in;
layout(binding = 0) buffer Out { uint words[]; };

uint at;
void put(uint word) { words[at++] = word; }

void main() {
  uint i = gl_LocalInvocationIndex, lane = gl_SubgroupInvocationID;
  at = 20 * i;
  put(subgroupBroadcast(i, 3)); put(uint(subgroupShuffle(dvec2(0, i), lane * 3 % 8).y));
  put(subgroupShuffleXor(i, 5));
  put(subgroupShuffleUp(i, 2) * uint(lane >= 2)); put(subgroupShuffleDown(i, 1) * uint(lane < 7));
  put(subgroupQuadBroadcast(i, 2)); put(subgroupQuadSwapHorizontal(i));
  put(subgroupQuadSwapVertical(i)); put(subgroupQuadSwapDiagonal(i));
  put(uint(subgroupShuffleXor(i % 3 == 0, 1)));
  if (i % 5 == 0) return;
  put(subgroupAdd(i)); put(subgroupExclusiveAdd(i)); put(subgroupInclusiveMul(i));
  put(uint(subgroupMin(6 - int(i)))); put(subgroupExclusiveMax(i)); put(subgroupClusteredAdd(i, 4));
  put(uint(subgroupExclusiveAnd(i != 7))); put(uint(subgroupXor(i % 2 == 1)));
  put(uint(subgroupAdd(vec2(i, 2 * i)).y)); put(uint(subgroupMax(float(i))));
}
