// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Every kind of atomic, from many workgroups at once.
//| ids = range(64 * 20)
//| xor = 0
//| for i in ids: xor ^= i * i
//| words = [sum(ids), -5, 1274, 0, 1279, ~255, 255, xor, 1, 20 * 64, 77, 0]
//| check({0: u32([0, 0, 0, 9, 0, -1] + [0] * 6) + u64([1]) + f32([0.5, 0])},
//|       {0: u32(words) + u64([1 + (len(ids) << 33)]) + f32([0.5 + len(ids), 2.5])}, groups="20")
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Cells {
  uint sum; int least, greatest; uint low, high, common_bits, any_bits, odd_bits, winners, total;
  uint flag, pad;
  uint64_t wide; float real, swapped;
};
shared uint count;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (gl_LocalInvocationIndex == 0) count = 0;
  barrier();
  atomicAdd(sum, i);
  atomicMin(least, int(i) - 5); atomicMax(greatest, int(i) - 5);
  atomicMin(low, i); atomicMax(high, i);
  atomicAnd(common_bits, ~(i & 255)); atomicOr(any_bits, i & 255); atomicXor(odd_bits, i * i);
  if (atomicCompSwap(flag, 0, 77) == 0) atomicAdd(winners, 1);
  atomicAdd(wide, 1ul << 33);
  atomicAdd(real, 1.0);
  atomicExchange(swapped, 2.5);
  atomicAdd(count, 1);
  barrier();
  if (gl_LocalInvocationIndex == 0)
    atomicAdd(total, atomicLoad(count, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire),
              gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
  atomicStore(pad, 0u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
