#version 450
// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-to-cpu | FileCheck %s --implicit-check-not=llvm.prefetch
// The matrix streams by, so its loop asks for the next page. Every workgroup reads the one vector.

// CHECK: %[[PAGE:.*]] = llvm.mlir.constant(4096 : i64)
// CHECK: %[[AHEAD:.*]] = llvm.getelementptr %{{.*}}[%[[PAGE]]]
// CHECK: "llvm.prefetch.p0"(%[[AHEAD]],
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Matrix { float matrix[]; };
layout(binding = 1) readonly buffer Vector { float vector[]; };
layout(binding = 2) writeonly buffer Sums { float sums[]; };

void main() {
  float sum = 0;
  for (uint i = gl_LocalInvocationID.x; i < 1000; i += 8)
    sum += matrix[gl_WorkGroupID.x * 1000 + i] * vector[i];
  sums[gl_GlobalInvocationID.x] = sum;
}
