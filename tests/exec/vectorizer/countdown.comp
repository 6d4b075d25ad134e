// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// The unroller looks at this loop's offsets and changes nothing, so what it has learnt about the
// id outlives it, up to the pass that replaces the id.
//| data = list(range(100, 148))
//| check({0: u32(data)}, {1: u32(sum(data[x + 1:x + 41]) for x in range(8))})
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) writeonly buffer Sums { uint sums[]; };

void main() {
  int x = int(gl_LocalInvocationID.x);
  uint sum = 0;
  for (int i = 0; i < 40; i++) sum += data[40 - i + x];
  sums[x] = sum;
}
