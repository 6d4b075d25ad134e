#version 450
layout(local_size_x = 16) in;
layout(constant_id = 1) const uint factor = 1;
layout(constant_id = 2) const float scale = 1;
layout(constant_id = 3) const bool negates = false;
layout(binding = 0) buffer Out { uint results[]; };
layout(binding = 1) buffer In { uint values[]; };
layout(binding = 3) uniform Term { uint term; };
layout(push_constant) uniform Push { uint pushed; };

void main() {
  uint i = gl_GlobalInvocationID.x, product = uint(float(values[i] * factor) * scale);
  results[i] = (negates ? -product : product) + term + pushed;
}
