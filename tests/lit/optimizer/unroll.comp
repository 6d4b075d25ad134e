// Loops are unrolled on request, nested ones too, and unasked only if that is no larger.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --spirv-unroll -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { uint data[]; };

void main() {
  // CHECK-NOT: continue:
  // CHECK-COUNT-6: spirv.AtomicOr
  [[unroll]] for (uint i = 0u; i < 3u; i++)
    [[unroll]] for (uint j = 0u; j <= i; j++) atomicOr(data[i], j);
  uint power = 1u;
  do power *= 3u;
  while (power < 100u);
  // CHECK-NOT: spirv.AtomicOr
  // CHECK: spirv.Store "StorageBuffer" %{{.*}}, %cst243_i32
  data[0] = power;
  // CHECK: continue:
  for (uint i = 0u; i < 16u; i++) data[i] += data[i + 1u];
  // CHECK: DontUnroll
  [[dont_unroll]] for (uint i = 0u; i < 1u; i++) data[i] = 0u;
}
