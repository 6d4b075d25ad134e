// A module that declares nothing gets enough to be valid, rules that the grammar lacks included.
// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.in
// RUN: spv-opt %t.in | sed 's/requires #spirv.vce<[^>]*>//' | spv-opt --spirv-update-vce -o %t.spv
// RUN: spirv-val --target-env vulkan1.2 %t.spv
// RUN: spv-opt %t.spv | FileCheck %s --implicit-check-not=Float16

// CHECK-DAG: v1.4
// CHECK-DAG: StorageBuffer16BitAccess
// CHECK-DAG: Int64Atomics
// CHECK-DAG: GroupNonUniformClustered
// CHECK-DAG: ImageCubeArray
// CHECK-DAG: StorageImageWriteWithoutFormat
// CHECK-DAG: RuntimeDescriptorArray
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_clustered : require

layout(binding = 0) buffer Data { uint64_t count; float16_t level; };
layout(binding = 1) writeonly uniform imageCubeArray images[];

void main() {
  int index = int(atomicAdd(count, 1ul));
  imageStore(images[index], ivec3(0), vec4(subgroupClusteredAdd(float(level), 2)));
}
