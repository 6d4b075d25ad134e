#version 450
// Weir's workgroup memory starts as zeros, and a count below 512 needs no second iteration.
// DEFINE: %{check} = test-opt %t.spv --check-semantics -o /dev/null --check-reproducer %t.folder
// RUN: glslangValidator -V -g %s -o %t.spv
// RUN: not %{check} --test-mutate='kind=store seed=0' 2>&1 | FileCheck %s --check-prefix=UNSET
// RUN: not %{check} --test-mutate='kind=neighbour seed=0' 2>&1 | FileCheck %s --check-prefix=STRIDE
// RUN: %{check} --mem2reg 2>&1 | FileCheck %s --check-prefix=RIGHT
// RIGHT: kept the results
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Totals { uint totals[256]; };
layout(push_constant) uniform Parameters { uint count; };
shared uint bins[256];

void main() {
  // UNSET: strided-counting.comp:[[@LINE+3]]:0: note: mutating spirv.Store
  // UNSET: error: pass 'test-mutate' changes the results of "main"
  // UNSET: note: it now depends on an undefined value
  bins[gl_LocalInvocationIndex] = 0;
  barrier();
  // STRIDE: strided-counting.comp:[[@LINE+2]]:0: note: mutating spirv.IMul
  // STRIDE: error: pass 'test-mutate' changes the results of "main"
  uint stride = gl_NumWorkGroups.x * 256;
  for (uint i = gl_GlobalInvocationID.x; i < count; i += stride) atomicAdd(bins[data[i] % 256], 1);
  barrier();
  atomicAdd(totals[gl_LocalInvocationIndex], bins[gl_LocalInvocationIndex]);
}
