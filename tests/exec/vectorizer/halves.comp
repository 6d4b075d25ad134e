// Halves that are computed as floats. These results hold whether or not the CPU needs that.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// DEFINE: %{run} = spv-run %t.spv --groups 1 --buffer given=f32:2048,1,1.001,0.9995,nan --buffer results=f32[56] --print results
// RUN: %{run} | FileCheck %s
// RUN: %{run} --lanes 1 | FileCheck %s
// CHECK:      exact = [2048, 2048, 2048, 2048, 2048, 2048, 2048, 2048]
// CHECK-SAME: converted = [2048, 2048, 2048, 2048, 2048, 2048, 2048, 2048]
// CHECK-SAME: guarded = [0, 0, 0, 0, 0, 0, 0, 0]
// CHECK-SAME: sums = [0, 0, 1, 5, 14, 30, 55, 91]
// CHECK-SAME: cells = [12, 15, 18, 21, 12, 15, 18, 21]
// CHECK-SAME: clamped = [0, 0, 0, 0, 1, 2, 2, 2]
// CHECK-SAME: numbers = [0, 1, 2, 3, 4, 5, 6, 7]

// No lane calls libm for a minimum or a maximum.
// RUN: spv-opt %t.spv --spirv-to-cpu --target x86_64-linux-gnu --cpu x86-64-v3 --emit=asm | not grep 'fm[ai][xn]f'
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Given { float large, one, over, under, nan; } given;
layout(binding = 1) buffer Results {
  float exact[8], converted[8], guarded[8], sums[8], cells[8], clamped[8], numbers[8];
} results;

void main() {
  uint i = gl_LocalInvocationIndex;
  float16_t large = float16_t(given.large), one = float16_t(given.one), own = float16_t(i);

  precise float16_t exact = large + one + one;
  results.exact[i] = exact;
  results.converted[i] = float16_t(given.large + given.one) + one;

  // Just under a half's step above 1, so it rounds to 1.
  float16_t product = float16_t(given.over) * float16_t(given.under);
  float16_t products[2];
  for (uint k = 0; k < 2 * uint(given.one); k++) products[k] = float16_t(given.over) * float16_t(given.under);
  results.guarded[i] = product <= 1.0 ? sqrt(one - product) : -one;
  results.guarded[i] += products[i % 2] <= one ? sqrt(one - products[i % 2]) : -one;

  float16_t sum = 0.hf;
  for (uint k = 0; k < i; k++) sum += float16_t(k) * float16_t(k);
  results.sums[i] = sum;

  float16_t cells[4] = {0.hf, 0.hf, 0.hf, 0.hf};
  for (uint k = 0; k < 12 * uint(given.one); k++) cells[k % 4] += float16_t(k) * one;
  results.cells[i] = cells[i % 4];

  results.clamped[i] = clamp(own - 3.hf, 0.hf, 2.hf);
  results.numbers[i] = max(min(own, float16_t(given.nan)), float16_t(given.nan));
}
