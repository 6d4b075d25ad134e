// The size that a kernel requires of its subgroups is honoured, or refused.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: not spv-run %t/kernel.spv --entry sixteen --groups 1 --local 32 --subgroup-size 32 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: not spv-run %t/kernel.spv --entry four --groups 1 2>&1 | FileCheck %s --check-prefix=FOUR
// OTHER: kernel.spv:{{.*}} error: {{.*}} requires the subgroup size 16, not 32
// FOUR:  kernel.spv:{{.*}} error: {{.*}} requires the subgroup size 4, but the CPU has 8, 16, 32 and 64
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

static void survey(global uint *out) {
  uint i = get_local_id(0);
  out += 5 * i;
  out[0] = get_sub_group_size(), out[1] = get_num_sub_groups();
  out[2] = sub_group_scan_inclusive_add(i);
  out[3] = work_group_reduce_add(i), out[4] = work_group_scan_exclusive_add(i);
}

__attribute__((intel_reqd_sub_group_size(16))) kernel void sixteen(global uint *out) { survey(out); }
__attribute__((intel_reqd_sub_group_size(4), reqd_work_group_size(8, 1, 1)))
kernel void four(global uint *out) { survey(out); }
kernel void any_size(global uint *out) { survey(out); }

//| for entry, size in ("sixteen", 16), ("any_size", 32), ("any_size", 64):
//|     rows = [[min(size, 72 - i + i % size), -(-72 // size), sum(range(i - i % size, i + 1)),
//|              sum(range(72)), sum(range(i))] for i in range(72)]
//|     asked = ["--subgroup-size", str(size)] if entry == "any_size" else []
//|     check({}, {0: u32(sum(rows, []))}, flags=["--entry", entry, "--local", "72", *asked])
