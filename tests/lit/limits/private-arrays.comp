// A private array of nearly 4 MiB lives in scratch memory, not on the stack.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: ulimit -s 512
// RUN: spv-run %t.spv --groups 2 --threads 1 --buffer data=0,999999,7,500000 --print data | FileCheck %s
// CHECK: data = [1, 1000000, 8, 500001]
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { uint data[]; };

void main() {
  uint cells[1000000];
  uint n = data[gl_GlobalInvocationID.x];
  cells[n] = n + 1;
  data[gl_GlobalInvocationID.x] = cells[n % 1000000];
}
