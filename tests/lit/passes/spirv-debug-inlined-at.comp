// Inlined code says where it was inlined, through each level, and the caller's code resumes its
// scope and line. The members of a variable that is split are each described.
// REQUIRES: glslangValidator, spirv-val, spirv-dis
// RUN: glslangValidator -V -gV %s -o %t.spv
// RUN: spv-opt %t.spv --inline --sroa --mem2reg --symbol-dce -o %t.out.spv
// RUN: spirv-val %t.out.spv && spirv-dis %t.out.spv | FileCheck %s
#version 450
layout(binding = 0) buffer Data { uint data; };
struct Pair { uint low, high; };

uint inner(uint x) {
  if (x > 9u) return 1u;
  return x * 3u;
}
uint outer(uint x) { return inner(x) >> 2u; }
void main() {
  Pair pair;
  pair.high = outer(data) ^ 5u;
  data = pair.high;
}

// CHECK: %[[IN_MAIN:.*]] = OpExtInst %void %{{.*}} DebugInlinedAt %uint_[[#]] %[[MAIN:[0-9]+]]{{$}}
// CHECK: %[[IN_OUTER:.*]] = OpExtInst %void %{{.*}} DebugInlinedAt %uint_[[#]] %[[OUTER:[0-9]+]] %[[IN_MAIN]]
// CHECK: DebugScope %{{[0-9]+}} %[[IN_OUTER]]
// CHECK: OpIMul
// CHECK: DebugScope %[[OUTER]] %[[IN_MAIN]]
// CHECK-NOT: DebugScope
// CHECK: OpShiftRightLogical
// CHECK: DebugScope %[[MAIN]]{{$}}
// CHECK-NOT: DebugScope
// CHECK: %[[HIGH:.*]] = OpBitwiseXor
// CHECK: DebugValue %{{.*}} %[[HIGH]] %{{.*}} %uint_1
