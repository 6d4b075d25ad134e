// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Vectors of integers are divided as floats, which must be exact even next to the largest values.
//| edges = [1, 2, 3, 7, 65535, 65536, 65537, 2**24 + 1, 2**31 - 2, 2**31 - 1, 2**31, 2**31 + 1,
//|          2**32 - 65537, 2**32 - 3, 2**32 - 2, 2**32 - 1]
//| pairs = [(x, y) for x in edges for y in edges]
//| signed = lambda x: x - (x >> 31 << 32)
//| towards_zero = lambda x, y: abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)
//| results = [value for x, y in pairs
//|            for value in (x // y, x % y, towards_zero(signed(x), signed(y)), signed(x) % signed(y))]
//| check({0: u32(value for pair in pairs for value in pair)}, {1: u32(results)}, groups="4",
//|       flags=["--lanes", "16"])
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Pairs { uvec2 pairs[]; };
layout(binding = 1) writeonly buffer Results { uvec4 results[]; };

void main() {
  uvec2 u = pairs[gl_GlobalInvocationID.x];
  ivec2 s = ivec2(u);
  results[gl_GlobalInvocationID.x] = uvec4(u.x / u.y, u.x % u.y, s.x / s.y, s.x % s.y);
}
