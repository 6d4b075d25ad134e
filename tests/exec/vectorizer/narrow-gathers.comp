// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: spv-opt %t/kernel.spv --spirv-to-cpu=target=avx512 -o %t.mlir && grep masked.gather %t.mlir
// RUN: for last in 5 11; do spv-run %t.mlir --groups 1 --buffer 0:0="u32[32]:$last" --buffer 0:1=u8:0,1,2,3,4,5,6,7,8,9,10,11 \
// RUN:   --buffer 0:2=f16:0,1,2,3,4,5,6,7,8,9,10,11 --print 0:0 | grep -w $((last * 257)) || exit 1; done
// Bytes and halves may be gathered as words, but the last ones of a buffer are still there to be read.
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
