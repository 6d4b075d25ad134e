// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A readonly binding sees what is written through another binding of the same memory.
//| memory = u32(range(8))
//| check({0: memory, 1: memory}, {2: u32(i + (i + 100) for i in range(8))})
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer In { uint source[]; };
layout(binding = 1) writeonly buffer Alias { uint target[]; };
layout(binding = 2) writeonly buffer Out { uint sums[]; };

void main() {
  uint i = gl_LocalInvocationIndex, before = source[i];
  target[i] = before + 100;
  sums[i] = before + source[i];
}
