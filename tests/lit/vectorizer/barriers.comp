// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv -DLIMIT=p.n
// RUN: spv-opt %t.spv --spirv-to-cpu=lanes=8 | FileCheck %s --check-prefix=LOCKSTEP
// RUN: glslangValidator --quiet -V %s -o %t.spv -DLIMIT=data[0]
// RUN: spv-opt %t.spv --spirv-to-cpu=lanes=8 | FileCheck %s --check-prefix=SCHEDULED
// Only where memory that can change decides whether gangs reach a barrier must the earliest be found.
// LOCKSTEP:     llvm.func @main
// LOCKSTEP-NOT: llvm.intr.umin({{.*}}) : (i32, i32)
// SCHEDULED:    llvm.intr.umin({{.*}}) : (i32, i32)
// One switch over all phases would make a loop of the whole kernel, and LLVM quadratic.
// SCHEDULED-NOT: llvm.switch
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(push_constant) uniform Params { uint n; } p;
shared uint cells[64];

void main() {
  uint id = gl_LocalInvocationID.x, value = id;
  for (uint turn = 0; turn < LIMIT; turn++) {
    cells[id] = value;
    barrier();
    value += cells[63 - id];
    barrier();
  }
  data[1 + id] = value;
}
