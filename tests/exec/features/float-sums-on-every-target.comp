// REQUIRES: codegen, glslangValidator
// A subgroup adds floats in one order, however many lanes a register has.
// RUN: glslangValidator --quiet --target-env vulkan1.1 %s -o %t.spv
// RUN: for target in sse4 avx2 avx512; do \
// RUN:   spv-opt %t.spv --spirv-to-cpu="target=$target subgroup-size=32" -o %t.mlir && \
// RUN:   spv-run %t.mlir --groups 1 --buffer sums='f32[128]' --print sums > %t.$target || exit 1; \
// RUN: done
// RUN: cmp %t.sse4 %t.avx2 && cmp %t.sse4 %t.avx512 && FileCheck %s < %t.sse4
// CHECK: 4.05849
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Sums { float sums[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  sums[i] = subgroupAdd(1.0 / float(i + 1));
  sums[64 + i] = subgroupInclusiveAdd(1.0 / float(i + 1));
}
