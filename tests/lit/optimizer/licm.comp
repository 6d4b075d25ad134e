// licm moves invariant arithmetic out of both loops, but no division that might be by zero.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --licm -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s
#version 450
layout(binding = 0) buffer Data { uint data[]; };

// CHECK: spirv.IMul
// CHECK-COUNT-2: continue:
// CHECK: spirv.UDiv
void main() {
  uint a = data[0], b = data[1];
  for (uint i = 0u; i < a; i++)
    for (uint j = 0u; j < b; j++) data[i + j] = a * b + a / b;
}
