#version 450
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator -V -g %s -o %t.spv
// RUN: spv-run %t.spv --groups 3 --report-bounds --buffer data='u32[24]' --print data | FileCheck %s --check-prefix=FINE
// FINE: data = [0, 1, 2, {{.*}}, 23]
// RUN: not spv-run %t.spv --groups 3 --report-bounds --buffer data='u32[13]' 2>&1 | FileCheck %s
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint words[]; } data;

void main() {
  // CHECK: report_bounds.comp:[[@LINE+2]]{{.*}} error: out-of-range store of 4 bytes at offset 52 in buffer 0:0 (data),
  // CHECK-SAME: which has 52 bytes, by invocation 5,0,0 of workgroup 1,0,0
  data.words[gl_GlobalInvocationID.x] = gl_GlobalInvocationID.x;
}
