// Collectives of subgroups and workgroups, copies that a workgroup shares, and atomics.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
kernel void collectives(global const int *in, global int *out) {
  int x = in[get_global_id(0)];
  out += 13 * get_global_id(0);
  out[0] = work_group_reduce_add(x), out[1] = work_group_reduce_min((float)x);
  out[2] = work_group_scan_inclusive_add((long)x), out[3] = work_group_scan_inclusive_max(x);
  out[4] = work_group_scan_exclusive_add(x), out[5] = work_group_scan_exclusive_min(x);
  out[6] = work_group_broadcast(x, get_local_size(0) / 2);
  out[7] = !!work_group_all(x > -45), out[8] = !!work_group_any(x == 24);
  out[9] = sub_group_reduce_add(x), out[10] = sub_group_scan_exclusive_add(x);
  out[11] = sub_group_broadcast(x, 0), out[12] = !!sub_group_any(x > 40);
}
//| for size in 1, 5, 8, 20, 64, 100, 600:
//|     values, out = [i * 37 % 101 - 50 for i in range(2 * size)], []
//|     for group in values[:size], values[size:]:
//|         for i in range(size):
//|             sub = group[i // 8 * 8:][:8]
//|             out += [sum(group), min(group), sum(group[:i + 1]), max(group[:i + 1]), sum(group[:i]),
//|                     min(group[:i], default=2**31 - 1), group[size // 2], min(group) > -45, 24 in group,
//|                     sum(sub), sum(sub[:i % 8]), sub[0], max(sub) > 40]
//|     check({0: i32(values)}, {1: i32(out)}, "2", flags=["--entry", "collectives", "--local", str(size)])

kernel void corner(global int *out) {
  out[get_local_linear_id()] = work_group_broadcast((int)get_local_linear_id(), 2, 1);
}
//| check({}, {0: i32([7] * 15)}, flags=["--entry", "corner", "--local", "5,3"])

kernel void staged(global const float2 *in, global float2 *out, local float2 *tile) {
  event_t event = async_work_group_strided_copy(tile, in, 30, 2, 0);
  wait_group_events(1, &event);
  for (uint i = get_local_id(0); i < 30; i += get_local_size(0)) tile[i] = tile[i].yx;
  barrier(CLK_LOCAL_MEM_FENCE);
  event = async_work_group_copy(out, tile, 30, 0);
  wait_group_events(1, &event);
}
//| check({0: f32(range(120))}, {1: f32([*(4 * i + k for i in range(30) for k in (1, 0)), 0, 0])},
//|       flags=["--entry", "staged", "--local", "12", "--arg", "2=f32[60]"])

kernel void atomics(global atomic_int *counts, global atomic_flag *flag, global long *wide) {
  local atomic_uint seen;
  int i = get_global_id(0), old = atomic_load(&counts[3]);
  if (!get_local_id(0)) atomic_init(&seen, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_or_explicit(&seen, 1u << get_local_id(0), memory_order_relaxed);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_store(&counts[0], atomic_load(&seen));
  atomic_fetch_max(&counts[1], i);
  if (!atomic_flag_test_and_set(flag)) atomic_fetch_add(&counts[2], 1);
  while (!atomic_compare_exchange_weak(&counts[3], &old, old + 2)) {}
  atom_add(wide, (long)i << 32);
}
//| check({}, {0: i32([4095, 47, 1, 96]), 1: i32([1]), 2: u64([1128 << 32])}, "4",
//|       flags=["--entry", "atomics", "--local", "12"])
