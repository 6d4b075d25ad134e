// The shader clock is the host's monotonic clock, and moves while a kernel runs.
// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: %python %S/../Inputs/check_kernel.py %s %t %run-object
//| import time
//| check({0: u64([time.monotonic_ns()])}, {1: u32([15] * 40)}, "2")
#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_clock : require
#extension GL_EXT_shader_realtime_clock : require
layout(local_size_x = 20) in;
layout(binding = 0) buffer In { uint64_t before_the_run; };
layout(binding = 1) buffer Out { uint facts[]; };
shared uint64_t before_the_barrier[20];

void main() {
  uint i = gl_LocalInvocationIndex;
  uint64_t start = clockRealtimeEXT();
  before_the_barrier[i] = start;
  barrier();
  uint64_t later = packUint2x32(clockRealtime2x32EXT());
  uint64_t end = clockARB() + 1000 * i;
  while (clockARB() < end) {}
  facts[gl_GlobalInvocationID.x] =
      uint(start >= before_the_run) + 2 * uint(start - before_the_run < 600000000000ul) +
      4 * uint(later >= before_the_barrier[19 - i]) + 8 * uint(packUint2x32(clock2x32ARB()) >= end);
}
