// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Votes and ballots, at every subgroup size, with every third lane inactive.
//| for size in 8, 16, 32, 64:
//|     out = []
//|     for i in range(84):
//|         lane, first = i % size, i - i % size
//|         active = [n for n in range(first, min(first + size, 84)) if n % 3]
//|         odd = [n % size for n in active if n % 2]
//|         bits = sum(1 << n for n in odd)
//|         row = [i == active[0], all(n < 14 for n in active), 13 in active, active[-1] < 8, bits, bits >> 32,
//|                i % 2, size - 3 in odd, len(odd), sum(n <= lane for n in odd), sum(n < lane for n in odd),
//|                odd[0], odd[-1], bits >> 16, 13 in active, active[0], 2**size - 2**lane >> 24, size]
//|         out += row if i % 3 else [0] * 18
//|     check({}, {0: u32(out)}, flags=["--subgroup-size", str(size)])
#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 84) in;
layout(binding = 0) buffer Out { uint words[]; };

uint at;
void put(uint word) { words[at++] = word; }
void put(bool holds) { put(uint(holds)); }

void main() {
  uint i = gl_LocalInvocationIndex;
  at = 18 * i;
  if (i % 3 == 0) return;
  put(subgroupElect()); put(subgroupAll(i < 14)); put(subgroupAny(i == 13));
  put(subgroupAllEqual(vec2(1, i < 8 ? 0 : i)));
  uvec4 odd = subgroupBallot(i % 2 == 1), beyond = ~(gl_SubgroupGeMask | gl_SubgroupLtMask);
  put(odd.x); put(odd.y);
  put(subgroupInverseBallot(odd)); put(subgroupBallotBitExtract(odd, gl_SubgroupSize - 3));
  put(subgroupBallotBitCount(odd | beyond)); put(subgroupBallotInclusiveBitCount(odd));
  put(subgroupBallotExclusiveBitCount(odd));
  put(subgroupBallotFindLSB(odd)); put(subgroupBallotFindMSB(odd | beyond));
  put(uint(ballotARB(i % 2 == 1) >> 16)); put(anyInvocationARB(i == 13)); put(readFirstInvocationARB(i));
  put(uint(gl_SubGroupGeMaskARB >> 24)); put(gl_SubgroupSize);
}
