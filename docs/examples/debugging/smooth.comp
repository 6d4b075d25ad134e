#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float data[]; };
shared float tile[4];

float mean(vec2 pair) {
  return (pair.x + pair.y) / 2;
}

void main() {
  uint mine = gl_LocalInvocationID.x;
  tile[mine] = data[gl_GlobalInvocationID.x];
  barrier();
  vec2 neighbours = vec2(tile[(mine + 3) % 4], tile[(mine + 1) % 4]);
  data[gl_GlobalInvocationID.x] = mean(neighbours);
}
