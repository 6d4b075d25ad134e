// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A subgroup's barrier holds in workgroup memory and in buffers, between stores that could merge,
// in a branch that only some subgroups take, and where scalar code would be faster or is asked for.
//| for size in 8, 16, 32, 64:
//|     sums = [sum(range(i % 5 + 1)) * (i + 1) for i in range(128)]
//|     swapped = [sums[i ^ size - 1] if i // size % 2 else 0 for i in range(128)]
//|     shifted = [i + 99 if i % size else i for i in range(128)]
//|     for lanes in "0", "1", "64":
//|         check({2: u32([0] * 128)}, {0: u32(swapped), 1: u32(shifted)},
//|               flags=["--subgroup-size", str(size), "--lanes", lanes])
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Swapped { uint swapped[]; };
layout(binding = 1) writeonly buffer Shifted { uint shifted[]; };
layout(binding = 2) coherent buffer Sums { uint sums[]; };
shared uint cells[256];

void main() {
  uint i = gl_LocalInvocationIndex, sum = 0;
  for (uint k = 0; k <= i % 5; k++) sum += k * (i + 1);
  if (gl_SubgroupID % 2 == 1) {
    sums[i] = sum;
    subgroupBarrier();
    swapped[i] = sums[i ^ (gl_SubgroupSize - 1)];
  }
  uint cell = i + gl_SubgroupID;
  cells[cell] = i;
  subgroupBarrier();
  cells[cell + 1] = i + 100;
  subgroupBarrier();
  shifted[i] = cells[cell];
}
