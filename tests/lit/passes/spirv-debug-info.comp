// REQUIRES: glslangValidator, spirv-val, spirv-dis
// RUN: glslangValidator -V -gV %s -o %t.spv
// RUN: spv-opt %t.spv --inline --sroa --mem2reg --canonicalize --cse -o %t.out.spv
// RUN: spirv-val %t.out.spv && spirv-dis %t.out.spv | FileCheck %s --implicit-check-not=DebugDeclare
#version 450
layout(binding = 0) buffer Data { float data; };

// CHECK:     %main = OpFunction
// CHECK:     %[[SQUARE:.*]] = OpFMul
// CHECK:     DebugValue %{{.*}} %[[SQUARE]]
// CHECK-NOT: = OpFunction
float square(float x) {
  float product = x * x;
  return product;
}

void main() { data = square(data); }
