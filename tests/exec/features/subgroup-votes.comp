// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Votes and ballots, with every third lane inactive.
//| out = []
//| for i in range(20):
//|     lane, active = i % 8, [n for n in range(i - i % 8, min(i - i % 8 + 8, 20)) if n % 3]
//|     odd = [n % 8 for n in active if n % 2]
//|     bits = sum(1 << n for n in odd)
//|     row = [i == active[0], all(n < 14 for n in active), 13 in active, i < 8, bits, i % 2, 5 in odd,
//|            len(odd), sum(n <= lane for n in odd), sum(n < lane for n in odd), odd[0], odd[-1],
//|            bits, 13 in active, active[0]]
//|     out += row if i % 3 else [0] * 15
//| check({}, {0: u32(out)})
#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 20) in;
layout(binding = 0) buffer Out { uint words[]; };

uint at;
void put(uint word) { words[at++] = word; }
void put(bool holds) { put(uint(holds)); }

void main() {
  uint i = gl_LocalInvocationIndex;
  at = 15 * i;
  if (i % 3 == 0) return;
  put(subgroupElect()); put(subgroupAll(i < 14)); put(subgroupAny(i == 13));
  put(subgroupAllEqual(vec2(1, i < 8 ? 0 : i)));
  uvec4 odd = subgroupBallot(i % 2 == 1);
  put(odd.x); put(subgroupInverseBallot(odd)); put(subgroupBallotBitExtract(odd, 5));
  put(subgroupBallotBitCount(odd | 0xff00u)); put(subgroupBallotInclusiveBitCount(odd));
  put(subgroupBallotExclusiveBitCount(odd));
  put(subgroupBallotFindLSB(odd)); put(subgroupBallotFindMSB(odd | 0xff00u));
  put(uint(ballotARB(i % 2 == 1))); put(anyInvocationARB(i == 13)); put(readFirstInvocationARB(i));
}
