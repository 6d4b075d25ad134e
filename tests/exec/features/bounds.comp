// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Out of range, reads give 0 and writes are dropped, one component at a time.
//| indices = [0, 1, 2, -1, 2**31 - 1, -2**31, 2**28, 3]
//| data = list(range(1, 7))
//| def read(n): return data[n] if 0 <= n < 6 else 0
//| out = [v for n in indices for v in [read(4 * n + c) for c in range(4)] + [read(4 * n), 0, 1, 0]]
//| check({0: i32(indices), 1: u32(data), 3: u32([0] * 7)},
//|       {2: u32(out), 3: u32([7, 8, 9, 10, 8, 9, 10])}, push=u32([5]))
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Indices { int indices[]; };
layout(binding = 1) buffer In { uvec4 data[]; };
layout(binding = 2) buffer Out { uvec4 results[]; };
layout(binding = 3) buffer Short { uvec4 target[]; };
layout(push_constant) uniform Push { uint given, missing; };
shared uint near[4];

void main() {
  uint i = gl_LocalInvocationIndex;
  int n = indices[i];
  uint own[4];
  own[n] = 1;
  near[n] = own[i % 4];
  results[2 * i] = data[n];
  results[2 * i + 1] = uvec4(atomicOr(data[n].x, 0), missing, data.length(), given - 5);
  target[n] = uvec4(7, 8, 9, 10) + n;
}
