// OpenCL's debug information: arguments, and pointers that gdb can follow.
// REQUIRES: codegen, gdb, clang-15, llvm-spirv-15
// RUN: sh %S/../opencl/Inputs/compile.sh %s %t.spv -g -O0
// RUN: %gdb -ex 'break opencl.cl:13 if i == 2' -ex run -ex 'print *at' -ex 'print factor' \
// RUN:   --args spv-run %t.spv -g --groups 1 --local 4 --arg 0=i32:5,6,-7,8 --arg 1=f32:2.5 | FileCheck %s
// CHECK: scale (
// CHECK: $1 = -7
// CHECK: $2 = 2.5

kernel void scale(global int *data, float factor) {
  int i = get_global_id(0);
  global int *at = data + i;
  *at *= factor;
}
