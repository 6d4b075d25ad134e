// Derivatives, and quad ops, in squares of local ids.
// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: %python %S/../Inputs/check_kernel.py %s %t %run-object
//| def quad(i): return [i // 12 * 12 + i % 6 // 2 * 2 + k for k in (0, 1, 6, 7)]
//| values = [(i * i * 7 % 61 - 30) / 4 for i in range(72)]
//| def results(i):
//|     v, place = [values[k] for k in quad(i)], quad(i).index(i)
//|     fine = [v[place | 1] - v[place & 2], v[place | 2] - v[place & 1]]
//|     coarse = [v[1] - v[0], v[2] - v[0]]
//|     return [*fine, *coarse, sum(map(abs, fine)), sum(map(abs, coarse)), 2 * fine[0], v[place ^ 2], place, i]
//| for size in "8", "32":
//|     check({0: f32(values)}, {1: f32(x for i in range(72) for x in results(i))}, flags=["--subgroup-size", size])
#version 450
#extension GL_NV_compute_shader_derivatives : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 6, local_size_y = 4, local_size_z = 3) in;
layout(derivative_group_quadsNV) in;
layout(binding = 0) buffer In { float values[]; };
layout(binding = 1) buffer Out { float results[][10]; };

void main() {
  uvec3 id = gl_GlobalInvocationID;
  uint i = (id.z * gl_WorkGroupSize.y + id.y) * gl_WorkGroupSize.x + id.x;
  float v = values[i];
  results[i] = float[](dFdxFine(v), dFdyFine(v), dFdxCoarse(v), dFdyCoarse(v), fwidthFine(v),
                       fwidthCoarse(v), dFdx(vec2(v, 2 * v)).y, subgroupQuadSwapVertical(v),
                       gl_SubgroupInvocationID & 3, gl_LocalInvocationIndex);
}
