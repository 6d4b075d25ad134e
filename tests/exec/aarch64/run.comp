// A kernel with divergence, a subgroup op and a barrier, compiled for AArch64 and run under qemu.
// REQUIRES: codegen, glslangValidator, aarch64-linux-gnu-gcc, qemu-aarch64
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: bash %S/Inputs/run.sh %t.o
// RUN: head -c 256 /dev/zero > %t.in && printf '\003\0\0\0' > %t.push
// RUN: bash %S/Inputs/run.sh %t.o %t.spv --groups 2 --spec 0=1000 --push %t.push \
// RUN:   --buffer 0:1=%t.in --output 0:1=%t.out
// RUN: od -An -v -w256 -tu4 %t.out | xargs > %t.got
// RUN: %python -c 'own = [sum(range(i %% 5)) * 3 for i in range(64)]; \
// RUN:   print(*(1000 * sum(own[i & ~7:][:8]) + own[i ^ 31] for i in range(64)))' | diff - %t.got
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint scale = 1;
layout(push_constant) uniform Push { uint step; };
layout(binding = 1) buffer Out { uint result[]; };
shared uint all_own[32];

void main() {
  uint i = gl_GlobalInvocationID.x, own = 0;
  for (uint k = 0; k < i % 5; k++) own += k * step;
  all_own[gl_LocalInvocationIndex] = own;
  barrier();
  result[i] = scale * subgroupAdd(own) + all_own[31 - gl_LocalInvocationIndex];
}
