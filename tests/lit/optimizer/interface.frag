// What the pipelines take out of a module's interface, and the options that keep it.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv -O | FileCheck %s --check-prefixes=ALL,O --implicit-check-not=unused --implicit-check-not=Float64
// RUN: spv-opt %t.spv -Os -o %t.small.spv && spirv-val --target-env vulkan1.1 %t.small.spv
// RUN: spv-opt %t.small.spv | FileCheck %s --check-prefixes=ALL,OS --implicit-check-not=unused
// RUN: spv-opt %t.spv -Os="preserve-bindings preserve-interface preserve-spec-constants" | FileCheck %s --check-prefixes=ALL,O,KEPT
#version 450
layout(constant_id = 0) const int unused_constant = 1;
layout(location = 0) in float unused_input;
layout(location = 1) sample in float per_sample;
layout(location = 0) out float colour;
layout(location = 1) out float unwritten;
layout(binding = 0) uniform sampler2D unused_map;
layout(binding = 1) uniform Block { float before, wanted, after; };

// ALL-DAG: spirv.GlobalVariable @per_sample
// ALL-DAG: spirv.GlobalVariable @unwritten
// O-DAG: ("before": f32 [0], "wanted": f32 [4], "after": f32 [8])
// OS-DAG: ("wanted": f32 [4])
// KEPT-DAG: spirv.SpecConstant @unused_constant
// KEPT-DAG: spirv.GlobalVariable @unused_input
// KEPT-DAG: spirv.GlobalVariable @unused_map
void main() {
  double dead = double(unused_input) + texture(unused_map, vec2(unused_constant)).x;
  colour = wanted;
}
