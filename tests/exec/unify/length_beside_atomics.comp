// The lengths of arrays that are finer than the survivor, or start within one of its elements.
// REQUIRES: codegen, glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-unify-aliased-resource -o %t.one.spv 2>&1 | count 0
// RUN: spirv-val --target-env vulkan1.2 --scalar-block-layout %t.one.spv
// RUN: spv-run %t.one.spv --groups 1 --buffer 0:0='u32[10]:0' --buffer lengths=0,0 --print lengths | FileCheck %s
// CHECK: lengths = [19, 12]
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) buffer Counters { uint counters[]; };
layout(binding = 0) buffer Shorts { uint16_t first; uint16_t shorts[]; };
layout(binding = 0, scalar) buffer Pixels { uint8_t head[3]; u8vec3 pixels[]; };
layout(binding = 1) buffer Lengths { int lengths[]; };

void main() {
  atomicAdd(counters[0], 1u);
  lengths[0] = shorts.length();
  lengths[1] = pixels.length();
}
