// An early return becomes if and else, a loop that runs once goes, and a real one takes three blocks.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --inline --mem2reg --canonicalize --spirv-simplify-cfg -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s --implicit-check-not=spirv.Switch
#version 450
layout(binding = 0) buffer Data { uint data[]; };

void put(uint x) {
  if (x == 0u) {
    data[1] = 1u;
    return;
  }
  data[2] = x;
}

void main() {
  // CHECK: spirv.BranchConditional {{.*}} refs[merge: ^{{bb[0-9]+}}]
  do put(data[0]);
  while (false);
  // CHECK: spirv.ULessThan
  // CHECK-NEXT: spirv.BranchConditional {{.*}} refs[merge: ^[[DONE:.*]], continue: ^{{.*}}]
  // CHECK: spirv.IEqual
  // CHECK-NEXT: spirv.BranchConditional %{{.*}}, ^[[DONE]], ^{{bb[0-9]+$}}
  // CHECK-NOT: continue:
  for (uint i = 0u; i < 100u; i++) {
    if (data[i] == 5u) break;
    data[i] = 0u;
  }
}
