// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Once the constant is known, nothing reaches the continue block and its accesses to private memory.
//| check({0: u32(range(16))}, {0: u32([100 + n if n % 4 == 1 else 0 for n in range(16)])})
#version 450
layout(local_size_x = 16) in;
layout(constant_id = 0) const bool ONCE = true;
layout(binding = 0) buffer Data { uint data[]; };

void main() {
  uint id = gl_LocalInvocationIndex, own[4] = uint[](0, 0, 0, 0);
  for (uint i = 0; i < 3; own[2] += i++) {
    own[(id + i) % 4] = 100 + data[id];
    if (ONCE) break;
  }
  atomicExchange(data[id], own[1]); // With this, loops keep their merge and continue blocks.
}
