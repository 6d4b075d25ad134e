// Debug information stays valid, and keeps no code alive.
// REQUIRES: glslangValidator, spirv-val, spirv-dis
// RUN: glslangValidator -V -gV %s -o %t.spv && spv-opt %t.spv -O -o %t.out.spv && spirv-val %t.out.spv
// RUN: spirv-dis %t.out.spv | FileCheck %s --implicit-check-not=OpIMul --implicit-check-not=OpLoopMerge
#version 450
layout(binding = 0) buffer Data { uint data; };
layout(binding = 1) buffer Spare { uint spare; };

// CHECK: DebugInfoNone
// CHECK: %[[SUM:.*]] = OpIAdd
// CHECK: DebugValue %{{.*}} %[[SUM]]
void main() {
  uint dead = spare;
  for (uint i = 0u; i < dead; i++) dead *= 3u;
  uint sum = data + 1u;
  data = sum;
}
