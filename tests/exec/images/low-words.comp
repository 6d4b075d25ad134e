#version 450
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --image wide=R64_UINT:u32:3,4,5,6 --buffer 0:1=u32:0,0 --print 0:1 | FileCheck %s
// Texels of 64 bits, read as 32.
// CHECK: [3, 5]
layout(local_size_x = 2) in;
layout(binding = 0) uniform usamplerBuffer wide;
layout(binding = 1) buffer Out { uint results[]; };

void main() { results[gl_LocalInvocationIndex] = texelFetch(wide, int(gl_LocalInvocationIndex)).x; }
