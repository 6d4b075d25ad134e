// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Atomics on floats of each width and on 64-bit integers, in buffers and in workgroup memory.
//| cells = [64 * 0.5, -3, 60, 7] * 2
//| check({}, {0: f16(cells), 1: f32(cells), 2: f64(cells), 3: u64([64 << 33, 63 << 33] * 2)})
#version 450
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Halves { float16_t halves[8]; };
layout(binding = 1) buffer Floats { float floats[8]; };
layout(binding = 2) buffer Doubles { double doubles[8]; };
layout(binding = 3) buffer Longs { uint64_t longs[4]; };
shared float16_t shared_halves[4];
shared float shared_floats[4];
shared double shared_doubles[4];
shared uint64_t shared_longs[2];

#define FLOATS(type, cells) \
  atomicAdd(cells[0], type(0.5)); atomicMin(cells[1], type(i - 3)); \
  atomicMax(cells[2], type(i - 3)); atomicExchange(cells[3], type(7))
#define LONGS(cells) atomicAdd(cells[0], 1ul << 33); atomicMax(cells[1], uint64_t(i) << 33)

void main() {
  int i = int(gl_LocalInvocationIndex);
  if (i < 4) { shared_halves[i] = 0.0hf; shared_floats[i] = 0; shared_doubles[i] = 0; }
  if (i < 2) shared_longs[i] = 0;
  barrier();
  FLOATS(float16_t, halves); FLOATS(float, floats); FLOATS(double, doubles); LONGS(longs);
  FLOATS(float16_t, shared_halves); FLOATS(float, shared_floats); FLOATS(double, shared_doubles); LONGS(shared_longs);
  barrier();
  if (i < 4) { halves[4 + i] = shared_halves[i]; floats[4 + i] = shared_floats[i]; doubles[4 + i] = shared_doubles[i]; }
  if (i < 2) longs[2 + i] = shared_longs[i];
}
