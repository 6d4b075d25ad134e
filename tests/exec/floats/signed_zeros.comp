#version 450
// With SignedZeroInfNanPreserve, -0 is less than 0 for min, max and clamp, whichever comes first.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator -V --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --buffer 0:0=u32:0,0x80000000 --buffer 0:1=zeros:24 --print 0:1 | FileCheck %s
// CHECK: [2147483648, 0, 2147483648, 2147483648, 0, 0]
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4466], 4461, 32);
layout(local_size_x = 2) in;
layout(binding = 0) buffer Zeros { float zeros[2]; };
layout(binding = 1) buffer Results { uint results[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  float x = zeros[i], y = zeros[1 - i];
  results[3 * i] = floatBitsToUint(min(x, y));
  results[3 * i + 1] = floatBitsToUint(max(x, y));
  results[3 * i + 2] = floatBitsToUint(clamp(x, y, y));
}
