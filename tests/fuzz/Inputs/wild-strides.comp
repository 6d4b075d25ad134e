// Offsets that are linear in the invocation's id, so whole gangs are checked at once.
#version 450
layout(local_size_x = 12, local_size_y = 5) in;
layout(binding = 0) readonly buffer In { uint source[]; };
layout(binding = 1) buffer Out { uint first; uvec2 target[]; };
layout(push_constant) uniform Push { uint start; int signed_start; uint stride; uint more[8]; };

void main() {
  uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
  uint sum = source[start + x] + source[signed_start - int(x)] + source[y * stride + 3 * x];
  sum += source[start] + more[x + start] + source[(x + start) / 2];
  for (uint i = 0; i < stride % 4; i++) sum += source[start * i + x];
  target[y * start + x] = uvec2(sum);
  if (x % 3 == 1) target[signed_start + int(x)].y = sum;
}
