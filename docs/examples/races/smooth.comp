#version 450
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Values { float values[]; };
layout(push_constant) uniform Parameters { float factor; };
shared float tile[gl_WorkGroupSize.x];

void main() {
  uint i = gl_LocalInvocationID.x;
  tile[i] = values[gl_GlobalInvocationID.x];
  values[gl_GlobalInvocationID.x] = factor * max(tile[i], tile[i & ~1u]);
}
