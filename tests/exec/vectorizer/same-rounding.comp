// Every bit of a result is the same whether or not a count is compiled in, and in any gang.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// DEFINE: %{run} = spv-run %t.spv --groups 1 --push u32:7 --buffer 0:0=f32:0.7,0.3 --buffer 0:1=f32[48] --output
// RUN: %{run} 0:1=%t.general
// RUN: %{run} 0:1=%t.fixed --specialize
// RUN: %{run} 0:1=%t.scalar --specialize --lanes 1
// RUN: cmp %t.general %t.fixed
// RUN: cmp %t.general %t.scalar
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer Given { float a, b; };
layout(binding = 1) writeonly buffer Results { float of_count[16], of_counter[16], of_branch[16]; };
layout(push_constant) uniform Sizes { uint count; };

void main() {
  uint i = gl_LocalInvocationIndex;
  float own = a + b * float(i) * 1e-6;
  of_count[i] = float(count) * 0.1 - own;

  float sum = -own;
  for (uint k = 0; k < count; k++) sum += float(k) * 0.0333;
  of_counter[i] = sum;

  float term = own * b;
  if (count > 100) term = 0;
  of_branch[i] = term - a * 0.3;
}
