// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Workgroup blocks are views of one memory, and every workgroup's memory starts as zeros.
//| out = [v for group in range(3) for i in range(8) for v in (0, 0, 0x01010101 * (8 - i) + group)]
//| check({}, {0: u32(out)}, groups="3")
#version 450
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint results[]; };
shared Words { uint words[16]; };
shared Bytes { u8vec4 bytes[8]; };

void main() {
  uint i = gl_LocalInvocationIndex, at = 3 * gl_GlobalInvocationID.x;
  results[at] = words[i];
  results[at + 1] = words[i + 8];
  barrier();
  bytes[i] = u8vec4(i + 1);
  words[i + 8] = 1;
  barrier();
  results[at + 2] = words[7 - i] + gl_WorkGroupID.x;
}
