#version 450
// Gangs leave one barrier while others already wait at the next.
// REQUIRES: glslangValidator
// DEFINE: %{run} = spv-run %t.spv --check-races --groups 2 --buffer 0:0='u32[128]' --lanes $lanes
// RUN: glslangValidator -V -g --quiet %s -DOTHER=0 -o %t.spv
// RUN: for lanes in 1 8 32 64; do %{run} || exit 1; done
// RUN: glslangValidator -V -g --quiet %s -DOTHER=32 -o %t.spv
// RUN: for lanes in 1 8 32 64; do not %{run} 2>&1 | FileCheck %s --implicit-check-not=divergent || exit 1; done
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
shared uint tile[64];

void main() {
  uint i = gl_LocalInvocationIndex;
  tile[i] = i;
  barrier();
  tile[i] += tile[i ^ OTHER]; // CHECK: [[@LINE]]{{.*}} data race on tile
  barrier();
  for (uint step = 32; step > 0; step /= 2) {
    if (i < step) tile[i] += tile[i + step];
    barrier();
  }
  data[gl_GlobalInvocationID.x] = tile[0];
}
