// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Bytes and halves are gathered as words, but the last ones of a buffer are still there to be read.
//| for last in 5, 10, 11, 12, 13:
//|     picks = [(5 * i) % (last + 1) for i in range(31)] + [last]
//|     byte = lambda i: 100 + i if i < 12 else 0
//|     check({0: u32(picks), 1: u8(range(100, 112)), 2: f16(range(100, 112))},
//|           {0: u32(byte(i) * 257 for i in picks)})
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Picks { uint picks[]; };
layout(binding = 1) buffer Bytes { uint8_t bytes[]; };
layout(binding = 2) buffer Halves { float16_t halves[]; };

void main() {
  uint i = picks[gl_LocalInvocationIndex];
  picks[gl_LocalInvocationIndex] = uint(bytes[i]) + 256 * uint(halves[i]);
}
