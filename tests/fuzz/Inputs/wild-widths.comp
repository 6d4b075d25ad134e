// Narrow and wide scalars, and indices of 64 bits.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Bytes { uint8_t bytes[]; };
layout(binding = 1) buffer Halves { u16vec2 halves[]; };
layout(binding = 2) buffer Longs { uint start; int64_t longs[]; };

void main() {
  uint i = gl_GlobalInvocationID.x + start;
  int64_t n = longs[gl_LocalInvocationIndex];
  bytes[i] = uint8_t(halves[i].y) + bytes[int(n)];
  halves[uint(n >> 32)] = u16vec2(bytes[3 * i], bytes[start]);
  longs[i] = longs[int(n)];
  atomicMax(start, uint(n));
}
