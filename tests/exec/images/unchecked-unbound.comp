#version 450
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --image pictures:0=1x1:R32_SFLOAT:5 --buffer 0:1=f32[8] --unchecked --print 0:1 | FileCheck %s
// The elements that are not bound are null descriptors, however far the buffers are trusted.
// CHECK: [5, 0, 0, 0, 0, 0, 0, 0]
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) uniform sampler2D pictures[800];
layout(binding = 1) buffer Out { float results[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  results[i] = texelFetch(pictures[nonuniformEXT(100 * i)], ivec2(0), 0).r;
}
