// gvn follows memory: past stores to other places, and past branches that do not write it.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --gvn -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s
#version 450
layout(binding = 0) buffer Data { uint first, second, flag; };
layout(binding = 1) buffer Other { uint other; };
shared uint tile[4];

// CHECK-LABEL: spirv.func @main
void main() {
  // CHECK: %[[FIRST:.*]] = spirv.Load "StorageBuffer"
  // CHECK-NOT: spirv.Store "Workgroup" %{{.*}}, %cst7
  // CHECK: spirv.Store "Workgroup" %{{.*}}, %[[FIRST]]
  tile[0] = 7u;
  tile[0] = first;
  tile[1] = 2u;
  // CHECK: spirv.BranchConditional
  // CHECK-NOT: spirv.Load
  // CHECK: spirv.IAdd %[[FIRST]], %[[FIRST]]
  if (flag != 0u) other = tile[0] + first;
  // The other buffer may be this one.
  // CHECK: spirv.Load "StorageBuffer"
  second = first;
  // CHECK: spirv.ControlBarrier
  // CHECK-NEXT: spirv.Load "Workgroup"
  barrier();
  other = tile[0];
}
