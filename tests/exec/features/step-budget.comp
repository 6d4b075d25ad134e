// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -g --target-env vulkan1.2 %s -o %t.spv
// DEFINE: %{run} = spv-run %t.spv --steps 50 --report-bounds --groups 2
// RUN: %{run} --buffer 0:0=u32:3,u32:99 --buffer 0:1=u32[32] --print 0:1 | FileCheck %s
// RUN: not %{run} --buffer 0:0=u32:3,u32:21 --buffer 0:1=u32[32] 2>&1 | FileCheck %s --check-prefix=STEPS
// RUN: not %{run} --buffer 0:0=u32:3,u32:99 --buffer 0:1=u32[31] 2>&1 | FileCheck %s --check-prefix=BOUNDS
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer In { uint trips, endless; };
layout(binding = 1) buffer Out { uint sums[]; };

void main() {
  uint i = gl_GlobalInvocationID.x, sum = 0;
  // STEPS: step-budget.comp:[[@LINE+1]]:{{.*}} limit on loop iterations {{.*}} invocation 5,0,0 of workgroup 1,0,0
  for (uint n = 0; n < trips || i == endless; n++) sum += i;
  barrier();
  // CHECK: 0, 3, 6, 9
  // BOUNDS: step-budget.comp:[[@LINE+1]]:{{.*}} store of 4 bytes at offset 124
  sums[i] = sum;
}
