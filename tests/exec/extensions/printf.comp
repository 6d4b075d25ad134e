// Messages come by workgroup, then by invocation, whatever the threads, the gang and the branches.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: %python %S/Inputs/printed.py > %t.expected
// RUN: spv-run %t.spv --groups 3,2 --threads 2 --repeat 2 --report-bounds | diff - %t.expected
// RUN: spv-run %t.spv --groups 3,2 --subgroup-size 32 --unchecked | diff - %t.expected
// RUN: spv-opt %t.spv --spirv-to-cpu=lanes=1 -o %t.mlir && spv-run %t.mlir --groups 3,2 | diff - %t.expected

// Ahead of time: with no log, with one that is too small, and with enough.
// RUN: rm -rf %t && mkdir %t && cp %t.spv %t/printf.spv && spv-opt %t/printf.spv --spirv-to-cpu -o %t/printf.o
// RUN: %cc -I%source/runtime/dispatch/include -L%build/lib -Wl,-rpath,%build/lib \
// RUN:   %S/Inputs/print_messages.c %t/printf.o -lweir-dispatch -lm -pthread -o %t/print
// RUN: %t/print | diff - %t.expected

// RUN: spv-run %t.spv --groups 20000 2>&1 > /dev/null | FileCheck %s
// CHECK: warning: some messages were lost, past the limit of 16 MiB
#version 450
#extension GL_EXT_debug_printf : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 5, local_size_y = 4) in;

void main() {
  uint i = gl_LocalInvocationIndex;
  if (i == 19) debugPrintfEXT("group %v3u\n", gl_WorkGroupID);
  for (uint k = 0; k < i % 3; k++) debugPrintfEXT("%2u: turn %u, %08x", i, k, -int(i));
  barrier();
  if (i % 7 != 0) return;
  debugPrintfEXT("%d %d %u %1.2v2f %e %g", -int(i), int8_t(i - 8), i > 6, vec2(i, 0.126), float16_t(i), i / 3.0lf);
  debugPrintfEXT("%lu %lx %ul %ld %x %f", ~uint64_t(i), uint64_t(i) << 40, uint64_t(255), int64_t(i) - 1, 1.0, -2);
  debugPrintfEXT("100%% plain: %s %n %*d %999d \033 %d %d", 5);
}
