// sccp finds the constant that only a branch which is never taken would change.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --sccp -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s
#version 450
layout(binding = 0) buffer Data { uint count, result; };

void main() {
  uint x = 3u;
  for (uint i = 0u; i < count; i++)
    if (x != 3u) x += i;
  // CHECK: spirv.Store "StorageBuffer" %{{.*}}, %cst12_i32
  result = x * 4u;
}
