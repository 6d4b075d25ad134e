#version 450
layout(local_size_x = 8) in;
layout(constant_id = 0) const uint step = 2;
layout(binding = 0) buffer Data { uint data[]; };

uint next(uint n) { return n + step; }

void main() {
  for (uint i = gl_LocalInvocationIndex; i < 9; i = next(i)) data[i] += 1;
}
