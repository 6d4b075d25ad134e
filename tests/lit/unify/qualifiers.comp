// REQUIRES: glslangValidator, spirv-val, spirv-dis
// RUN: glslangValidator --target-env vulkan1.2 -gVS %s -o %t.debug.spv
// RUN: spv-opt %t.debug.spv --spirv-unify-aliased-resource -o %t.out.spv && spirv-val %t.out.spv
// RUN: glslangValidator --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-unify-aliased-resource -o %t.out.spv && spirv-val %t.out.spv
// Newer versions of glslang repeat a block's qualifiers on its variable, which then keeps them.
// RUN: spirv-dis %t.spv | { grep 'OpDecorate %constant NonWritable' || true; } > %t.before
// RUN: spirv-dis %t.out.spv | { grep 'OpDecorate %constant NonWritable' || true; } | diff %t.before -
// RUN: spirv-dis %t.out.spv | grep -v 'OpDecorate %constant NonWritable' \
// RUN:   | FileCheck %s --implicit-check-not=NonWritable --implicit-check-not=NonReadable --implicit-check-not=Restrict
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;

// CHECK: OpEntryPoint GLCompute %main "main" {{(%[a-z_A-Z]+ ){3}%[a-z_A-Z]+$}}

// CHECK-DAG: OpDecorate %mixed Coherent
// CHECK-DAG: OpDecorate %mixed Volatile
layout(binding = 0) restrict readonly buffer A { vec4 v[]; } mixed;
layout(binding = 0) coherent writeonly buffer B { float f[]; } written;
layout(binding = 0) buffer C { uint plain; volatile uint flag; } header;

// CHECK-DAG: OpMemberDecorate %D 0 NonWritable
layout(binding = 1) readonly buffer D { vec2 v[]; } constant;
layout(binding = 1) readonly buffer E { uint u[]; } also_constant;

// CHECK-DAG: OpDecorate %many Binding 2
layout(binding = 2) buffer F { vec2 v[]; } few[2];
layout(binding = 2) buffer G { uint u[]; } many[];

// RUN: spv-opt %t.out.spv | FileCheck %s --check-prefix=TEXT
// TEXT: spirv.AccessChain %many_addr{{.*}}non_uniform
void main() {
  uint i = gl_LocalInvocationIndex;
  written.f[16 + i] = mixed.v[1].x + float(header.flag) + constant.v[i].y + float(also_constant.u[i]);
  few[nonuniformEXT(i % 2)].v[i].y = float(many[i].u[0]);
}
