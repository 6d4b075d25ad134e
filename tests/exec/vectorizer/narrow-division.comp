// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A product with a rounded reciprocal is most at risk at a multiple of the divisor and just below
// one. This tries the largest of those for each divisor of 16 bits, and for as many of 32.
//| check({}, {0: u32([0, 65536])}, groups="1024")
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Counts { uint wrong, tried; };

#define CHECK(type, greatest, divisor) { \
    type d = type(divisor), q = greatest / d, multiple = q * d; \
    if (multiple > greatest || greatest - multiple >= d || multiple / d != q || \
        (multiple - type(1)) / d != q - type(1)) atomicAdd(wrong, 1); \
  }

void main() {
  uint i = gl_GlobalInvocationID.x;
  CHECK(uint16_t, 65535us, max(i, 1))
  CHECK(int16_t, 32767s, max(i / 2, 1))
  CHECK(uint, 0xffffffffu, i + 1)
  CHECK(uint, 0xffffffffu, i * 65521 + 1)
  CHECK(int, 0x7fffffff, i * 32749 + 1)
  atomicAdd(tried, 1);
}
