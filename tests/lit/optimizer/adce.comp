// adce erases what only feeds itself, and keeps the branches that a live op depends on.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --adce -o %t.out.spv
// RUN: spirv-val --target-env vulkan1.1 %t.out.spv && spv-opt %t.out.spv | FileCheck %s --implicit-check-not=IMul --implicit-check-not=Variable{{.*}}Function
#version 450
layout(binding = 0) buffer Data { uint data[]; };

void main() {
  uint unread[8], product = 1u;
  for (uint i = 0u; i < data[0]; i++) {
    if (i > 3u) product *= i;
    unread[i] = product;
  }
  // CHECK: spirv.func @main
  // CHECK: continue:
  // CHECK: spirv.IEqual
  // CHECK: spirv.Store "StorageBuffer"
  // CHECK-NOT: continue:
  for (uint i = 0u;; i++) {
    if (i == data[1]) break;
    data[2] = i;
  }
}
