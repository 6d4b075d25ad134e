// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: spv-run %t/kernel.spv --subgroup-size 32 --describe | FileCheck %s
// CHECK: entry main, subgroup size 32, local size 128,1,1
// Shuffles from lanes that only a run can tell, in subgroups narrower and wider than a register.
//| picks = [i * i // 3 for i in range(128)]
//| for size in 8, 16, 32, 64:
//|     sources = [i - i % size + pick % size for i, pick in enumerate(picks)]
//|     check({0: u32(picks)}, {1: u32(x for n in sources for x in (n, 5 * n, n % 3 == 0))},
//|           flags=["--subgroup-size", str(size)])
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Picks { uint picks[]; };
layout(binding = 1) writeonly buffer Out { uint words[][3]; };

void main() {
  uint i = gl_LocalInvocationIndex, lane = picks[i] % gl_SubgroupSize;
  words[i][0] = subgroupShuffle(i, lane);
  words[i][1] = uint(subgroupShuffle(double(5 * i), lane));
  words[i][2] = uint(subgroupShuffle(i % 3 == 0, lane));
}
