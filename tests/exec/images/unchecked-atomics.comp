#version 450
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --image counts=3x2 --unchecked --print counts | FileCheck %s
// The workgroup overhangs the image, which keeps its bounds whatever buffers do.
// CHECK: 1{{[^0-9]+}}2{{[^0-9]+}}3{{[^0-9]+}}9{{[^0-9]+}}10{{[^0-9]+}}11
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32ui) uniform uimage2D counts;

void main() { imageAtomicAdd(counts, ivec2(gl_GlobalInvocationID.xy), gl_LocalInvocationIndex + 1); }
