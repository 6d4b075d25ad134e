// With no bounds checks, a load stays behind the kernel's own.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --unchecked --buffer 0:0=5 --buffer 0:1:0=7 --push 1 \
// RUN:   --buffer 0:2='u32[2]' --print 0:2 | grep -F '[12, 12]'
#version 450
layout(local_size_x = 2) in;
layout(push_constant) uniform Count { uint bound; };
layout(binding = 0) restrict readonly buffer Data { uint data[]; };
layout(binding = 1) uniform Term { uint value; } terms[4];
layout(binding = 2) buffer Sums { uint sums[]; };

void main() {
  uint i = gl_LocalInvocationIndex, sum = data[0] + terms[0].value;
  if (i + 100000000 < data.length()) sum += data[100000000];
  if (i + 3 < bound) sum += terms[3].value;
  sums[i] = sum;
}
