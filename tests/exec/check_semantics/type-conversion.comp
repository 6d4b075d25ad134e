#version 450
// RUN: glslangValidator -V %s -o %t.spv
// RUN: not test-opt %t.spv --check-semantics --test-narrow-integers --check-reproducer %t.folder \
// RUN:   2>&1 | FileCheck %s
// CHECK:     error: pass 'test-narrow-integers' changes the results of "main": values[{{[0-9]+}}], at
// CHECK:     note: the module cannot run between its rewrites {{[0-9]+}} to 6 of 6, in which these fired:
// CHECK-DAG: note: pattern 'narrow_product', applied to 'spirv.IMul'
// CHECK-DAG: note: pattern 'narrow_quotient', applied to 'spirv.UDiv'
// CHECK-DAG: note: pattern 'drop_conversion', applied to 'spirv.UConvert'
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint values[]; };

void main() {
  uint x = values[gl_GlobalInvocationID.x];
  values[gl_GlobalInvocationID.x] = uint(uint64_t(x) * uint64_t(x) / uint64_t(x | 1u));
}
