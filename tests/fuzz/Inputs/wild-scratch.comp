// Workgroup and private memory, with values that live across a barrier.
#version 450
layout(local_size_x = 70) in;
layout(binding = 0) buffer Data { int shift; int stride; int data[]; };
shared ivec2 tile[5][7];

void main() {
  int id = int(gl_LocalInvocationIndex), n = data[id];
  int own[9];
  own[n] = id;
  own[shift] = n;
  tile[shift][id] = ivec2(n);
  tile[n][stride].y = own[id + shift];
  barrier();
  atomicAdd(tile[0][id * stride].x, 1);
  data[n] = tile[id][n].x + tile[1][shift - id].y + own[stride];
}
