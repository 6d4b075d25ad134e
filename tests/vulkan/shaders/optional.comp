#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Out { uint results[]; };
layout(binding = 1) uniform Term { uint term; };
layout(push_constant) uniform Push { uint has_term; };

void main() {
  uint sum = gl_GlobalInvocationID.x;
  for (uint i = 0; i < has_term; i++) sum += term;
  results[gl_GlobalInvocationID.x] = sum;
}
