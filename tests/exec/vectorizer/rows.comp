// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A loop along each invocation's own row takes four steps at once, whatever is left over, and even
// where the row leaves its buffer or the bounds are at the ends of their type.
//| data = [i * i % 1009 for i in range(300)]
//| def digest(row, pitch, columns):
//|   total = 0
//|   for column in columns:
//|     index = (row * pitch + column) % 2**32
//|     total = (3 * total + (data[index] if index < len(data) else 0)) % 2**32
//|   return total
//| for pitch, start, end in [(19, 0, n) for n in range(10)] + [(20, -3, 19), (7, 5, 2), (9, -2**31, 2 - 2**31),
//|                                                            (9, 2**31 - 7, 2**31 - 1), (9, -6, -1)]:
//|   unsigned = range(start % 2**32, end % 2**32)
//|   out = [value for row in range(16) for value in (digest(row, pitch, range(start, end)),
//|                                                   digest(row, pitch, unsigned[:len(unsigned) * row // 15]))]
//|   check({0: u32(data)}, {1: u32(out)}, push=i32([pitch, start, end]))
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) writeonly buffer Out { uvec2 digests[]; };
layout(push_constant) uniform Push { int pitch, start, end; };

void main() {
  int row = int(gl_LocalInvocationID.x);
  uvec2 total = uvec2(0);
  for (int column = start; column < end; column++) total.x = 3 * total.x + data[row * pitch + column];
  uint own_end = start + (max(uint(end), uint(start)) - start) * row / 15;
  for (uint column = start; column < own_end; column++) total.y = 3 * total.y + data[row * pitch + column];
  digests[row] = total;
}
