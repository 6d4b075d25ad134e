// The work-item built-ins, with a local size that is chosen at launch.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
kernel void ids(global uint *out) {
  out += 31 * get_global_linear_id();
  for (uint d = 0; d < 3; d++) {
    *out++ = get_global_id(d), *out++ = get_global_size(d), *out++ = get_global_offset(d);
    *out++ = get_local_id(d), *out++ = get_local_size(d), *out++ = get_enqueued_local_size(d);
    *out++ = get_group_id(d), *out++ = get_num_groups(d);
  }
  *out++ = get_work_dim(), *out++ = get_local_linear_id(), *out++ = get_sub_group_id();
  *out++ = get_sub_group_local_id(), *out++ = get_sub_group_size();
  *out++ = get_num_sub_groups(), *out++ = get_enqueued_num_sub_groups();
}
//| import itertools, math
//| for local, groups in ([16], [3]), ([5, 3], [2, 2]), ([2, 2, 3], [1, 2, 2]), ([1], [2, 1]):
//|     l, g = (local + [1, 1])[:3], (groups + [1, 1])[:3]
//|     out, count = [], math.prod(l)
//|     for at in itertools.product(*(range(l[d] * g[d]) for d in (2, 1, 0))):
//|         for d, i in enumerate(at[::-1]):
//|             out += [i, l[d] * g[d], 0, i % l[d], l[d], l[d], i // l[d], g[d]]
//|         flat = (at[0] % l[2] * l[1] + at[1] % l[1]) * l[0] + at[2] % l[0]
//|         out += [len(groups), flat, flat // 8, flat % 8, min(8, count - flat // 8 * 8)]
//|         out += [(count + 7) // 8] * 2
//|     check({}, {0: u32(out)}, ",".join(map(str, groups)), flags=["--local", ",".join(map(str, local))])
