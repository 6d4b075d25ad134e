// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-to-cpu --mlir-print-ir-before=simt-widen -o /dev/null 2>&1 | FileCheck %s
// Unrolling leaves the array constant indices, and so it becomes values. The `if` becomes a select.
// CHECK:     simt.kernel
// CHECK-NOT: simt.allocate
// CHECK-NOT: llvm.cond_br
// CHECK:     simt.return
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };

void main() {
  uint powers[8], x = data[gl_GlobalInvocationID.x], greatest = 0;
  powers[0] = 1;
  for (int i = 1; i < 8; i++) powers[i] = powers[i - 1] * x;
  for (int i = 7; i >= 0; i--)
    if (powers[i] > greatest) greatest = powers[i];
  data[gl_GlobalInvocationID.x] = greatest;
}
