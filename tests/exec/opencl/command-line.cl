// spv-run's flags for OpenCL kernels.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %compile-cl %s %t.spv -O2 -fno-discard-value-names
typedef struct { float scale; char offset; } Line;

kernel void reverse(global float *data, local float *tile, Line line, constant int *unused, int last) {
  uint i = get_local_id(0);
  tile[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = tile[last - i] * line.scale + line.offset;
}

__attribute__((reqd_work_group_size(4, 1, 1))) kernel void fixed(global uint *out) {
  out[get_global_id(0)] = get_global_size(0);
}

// RUN: spv-run %t.spv --describe | FileCheck %s --check-prefix=DESCRIBE
// DESCRIBE:      entry reverse, local size chosen at launch
// DESCRIBE-NEXT:   argument 0 data: global f32[], written
// DESCRIBE-NEXT:   argument 1 tile: local f32[], sized at launch
// DESCRIBE-NEXT:   argument 2 line: struct struct.Line, 8 bytes at push offset 0, read
// DESCRIBE-NEXT:     +0 f32
// DESCRIBE-NEXT:     +4 u8
// DESCRIBE-NEXT:   argument 3 unused: constant u32[], unused
// DESCRIBE-NEXT:   argument 4 last: u32, 4 bytes at push offset 8, read
// DESCRIBE-NEXT: entry fixed, local size 4,1,1

// DEFINE: %{reverse} = spv-run %t.spv --entry reverse --groups 1
// RUN: %{reverse} --local 3 --arg 0=1,2,3 --arg 1=12 --arg 2=0.5,-1 --arg 4=2 --print 0 | FileCheck %s
// RUN: %{reverse} --local 3 --buffer 0:0=1,2,3 --arg tile=f32[3] --push 0.5,-1,2 --print 0:0 | FileCheck %s
// RUN: %{reverse} --local 3 --arg data=1,2,3 --arg 1=local:12 --push 0.5,-1 --arg last=2 --print data | FileCheck %s
// CHECK: = [0.5, 0, -0.5]

// RUN: spv-run %t.spv --entry fixed --groups 2 --arg 0=zeros:12 --print 0 | FileCheck %s --check-prefix=FIXED
// FIXED: 0 = [8, 8, 8]
// RUN: not spv-run %t.spv --entry fixed --groups 1 --arg 0=zeros:12 --report-bounds 2>&1 | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: error: out-of-range store of 4 bytes at offset 12 in {{.*}}out

// RUN: { not %{reverse} --arg 1=12; \
// RUN:   not %{reverse} --local 3; \
// RUN:   not %{reverse} --local 0 --arg 1=12; \
// RUN:   not %{reverse} --local 3 --arg 1=12 --push 1,1,1; \
// RUN:   not %{reverse} --local 3 --arg 1=12 --arg 0=1 --push f32:1,i32:1; \
// RUN:   not %{reverse} --local 3 --arg 1=12 --arg 0=1 --arg 2=1,1 --arg 4=i64:1; \
// RUN:   not %{reverse} --local 3 --arg 1=12 --arg 5=1; \
// RUN:   not spv-run %t.spv --entry fixed --groups 1 --local 8; \
// RUN:   not spv-run %t.spv --entry fixed --groups 2000000000 --arg 0=0; } 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: requires no local size, so choose one: --local
// WRONG: takes local memory as argument 1, and needs its size in bytes
// WRONG: needs a local size of positive numbers, not '0'
// WRONG: argument 0 ('data') is a buffer, and none was supplied
// WRONG: argument 4 ('last') is a value of 4 bytes, and 0 were supplied
// WRONG: argument 4 ('last') is a value of 4 bytes, and 8 were supplied
// WRONG: the kernel has no argument 5
// WRONG: requires the local size 4,1,1, not 8,1,1
// WRONG: dimension 0 is past the limit of 2^32 work-items
