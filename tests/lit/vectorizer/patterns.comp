// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-to-cpu=lanes=16 | FileCheck %s --implicit-check-not=gather
// None of these needs a gather, nor the loop a mask: its limit is a multiple of the gang.
// CHECK:     llvm.func @main
// CHECK-NOT: llvm.intr.masked
#version 450
layout(local_size_x = 64) in;
struct Pair { float first, second; };
layout(binding = 0) readonly buffer Pairs { Pair pairs[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) writeonly buffer Y { float y[]; };
layout(push_constant) uniform Params { int width, last; } p;

void main() {
  for (uint at = gl_LocalInvocationID.x; at < 4096; at += 64) {
    int i = int(at);
    float structs = pairs[i].first * pairs[i].second;
    float reversed = x[p.last - i], repeated = x[at / 4], clamped = x[clamp(i - 1, 0, p.last)];
    float by_row = x[i / p.width], by_column = x[i % p.width];
    float wrapped = x[i + 1 > p.last ? 0 : i + 1];
    y[i] = structs + reversed + repeated + clamped + by_row + by_column + wrapped;
  }
}
