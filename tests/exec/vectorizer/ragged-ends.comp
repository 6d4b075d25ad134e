// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Rows that begin before a buffer or end after it read zeros there, scalar by scalar.
//| data = [1000 + i for i in range(203)]
//| def at(i): return data[i] if 0 <= i < len(data) else 0
//| for lanes in "1", "8", "16", "32", "64":
//|   for start, limit in (-5, 3), (30, 100), (2**31 - 4, 0):
//|     out = []
//|     for i in (start + 11 * y + x for y in range(8) for x in range(8)):
//|       out += [at(4 * i) + 2 * at(4 * i + 3), at(3 * i + 1) - at(3 * i + 2), at(i), at(i if 0 <= i < limit else 7)]
//|     check({0: u32(data)}, {1: u32(out)}, push=i32([start, limit]), flags=["--lanes", lanes])
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 0, scalar) readonly buffer Triples { uvec3 triples[]; };
layout(binding = 0) readonly buffer Quads { uvec4 quads[]; };
layout(binding = 1) writeonly buffer Out { uvec4 results[]; };
layout(push_constant) uniform Push { uint start, limit; };

void main() {
  uint i = start + 11 * gl_LocalInvocationID.y + gl_LocalInvocationID.x;
  uvec4 quad = quads[i];
  uvec3 triple = triples[i];
  results[gl_LocalInvocationIndex] =
      uvec4(quad.x + 2 * quad.w, triple.y - triple.z, words[i], words[i < limit ? i : 7]);
}
