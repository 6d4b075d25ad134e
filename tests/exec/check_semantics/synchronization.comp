#version 450
// Weir runs this kernel right without its barriers, so only the race detector can tell.
// DEFINE: %{check} = test-opt %t.spv --check-semantics -o /dev/null --check-reproducer %t.folder
// RUN: glslangValidator -V -g %s -o %t.spv
// RUN: not %{check} --test-mutate='kind=barrier seed=0' 2>&1 | FileCheck %s
// CHECK: error: pass 'test-mutate' breaks the synchronization of "main": data race on tile[{{.*}}] (workgroup memory)
// RUN: not sh %t.folder/run.sh 2>&1 | grep 'data race'
//
// The second barrier orders nothing that matters.
// RUN: %{check} --test-mutate='kind=barrier seed=1' 2>&1 | FileCheck %s --check-prefix=SPARE
// SPARE: kept the results
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
shared uint tile[8];

void main() {
  uint i = gl_LocalInvocationIndex;
  tile[i] = data[gl_GlobalInvocationID.x];
  barrier();
  uint mirrored = tile[7 - i];
  barrier();
  data[gl_GlobalInvocationID.x] = mirrored;
}
