// Where a subgroup runs together, a breakpoint still sees each active invocation with its own values.
// REQUIRES: codegen, gdb, glslangValidator
// RUN: glslangValidator -V -g --quiet --target-env vulkan1.1 %s -o %t.spv
// RUN: %gdb -ex 'dprintf subgroups.comp:20,"%%d: %%d of %%d\n", gl_LocalInvocationIndex, mine, sum' \
// RUN:   -ex 'break subgroups.comp:22 if mine == 0' -ex run -ex 'print out_[1].data->v[0]@8' \
// RUN:   --args spv-run %t.spv -g --groups 1 --buffer 0:0:0=zeros:64 --buffer 0:0:1=zeros:64 | FileCheck %s
// CHECK: 1: -3 of -4
// CHECK-NEXT: 3: -1 of -4
// CHECK: $1 = {0, -4, 0, -4, 0, 0, 0, 0}
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 16) in;
layout(binding = 0) buffer Out { int v[]; } out_[2];

void main() {
  uint i = gl_LocalInvocationID.x;
  int mine = int(i) - 4;
  if (mine < 0 && i % 2 == 1) {
    int sum = subgroupAdd(mine);
    out_[1].v[i] = sum;
  }
  out_[0].v[i] = mine;
}
