// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Rows of blocks with narrow members, found through sizes in the push constants and a uniform. The
// results are the same with those compiled in, and where a buffer ends within a block.
//| import random, struct
//| data = random.Random(1).randbytes(34 * 40)
//| def read(code, at, size): return struct.unpack_from(code, data, at)[0] if at + struct.calcsize(code) <= size else 0
//| def total(i, length, first, size):
//|     result = 0
//|     for column in range(8 * (i % 8), length, 64):
//|         at, part = 34 * (first + (i // 8 * length + column) // 32), column % 32
//|         halves = [read("<H", at + 2 + part + 2 * k, size) for k in range(4)]
//|         result += read("<H", at, size) * (halves[0] | halves[1] << 16) + (halves[2] ^ halves[3])
//|         result += sum(read("<b", at + 2 + part + k, size) * k for k in range(4))
//|     return result
//| for length, first, size in (256, 0, 1360), (256, 3, 1000), (72, 1, 1360), (128, 2, 301):
//|     for flags in [], ["--specialize"], ["--specialize", "--lanes", "16"]:
//|         check({0: data[:size], 2: u32([first])}, {1: u32(total(i, length, first, size) for i in range(32))},
//|               groups="4", push=u32([length]), flags=flags)
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
struct Halves { uint16_t scale, values[16]; };
struct Bytes { uint16_t scale; int8_t values[32]; };
layout(binding = 0) readonly buffer AsHalves { Halves halves[]; };
layout(binding = 0) readonly buffer AsBytes { Bytes bytes[]; };
layout(binding = 1) writeonly buffer Out { uint totals[]; };
layout(binding = 2) uniform Start { uint first; };
layout(push_constant) uniform Sizes { uint rowLength; };

void main() {
  uint lane = gl_LocalInvocationID.x, total = 0, steps = rowLength / 64;
  if (64 * steps + 8 * lane < rowLength) steps++;
  for (uint i = 0; i < steps; i++) {
    uint block = first + (gl_WorkGroupID.x * rowLength + 64 * i + 8 * lane) / 32, part = lane % 4 * 4;
    total += halves[block].scale * pack32(u16vec2(halves[block].values[part], halves[block].values[part + 1]));
    total += halves[block].values[part + 2] ^ halves[block].values[part + 3];
    for (int k = 0; k < 4; k++) total += bytes[block].values[2 * part + k] * k;
  }
  totals[gl_GlobalInvocationID.x] = total;
}
