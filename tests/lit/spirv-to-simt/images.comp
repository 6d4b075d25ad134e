// An image instruction is scalar code on its record. With the state given, no loop over taps or
// formats is left: this sample is four loads of a texel.
// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// RUN: spv-opt %t.spv --convert-spirv-to-simt | FileCheck %s --check-prefix=GENERAL
// RUN: spv-opt %t.spv --convert-spirv-to-simt='images=0:0=R32_SFLOAT:swizzle=iiii:one-level:linear:clamp:bias=0.5' \
// RUN:   --scalarize --canonicalize --cse | FileCheck %s --check-prefix=FIXED --implicit-check-not=llvm.cond_br
// RUN: not spv-opt %t.spv --convert-spirv-to-simt=images=0:0=smooth 2>&1 | FileCheck %s --check-prefix=BAD

// GENERAL-DAG: image_types = 2 : i64, kind = "combined_image_sampler"
// GENERAL-DAG: kind = "storage_image", numeric_formats = 15 : i64, set = 0 : i64, state = "R32_SFLOAT"
// GENERAL: simt.call

// FIXED: state = "R32_SFLOAT:swizzle=iiii:one-level:mag=linear:min=linear:mip=linear:u=clamp:v=clamp:w=clamp:bias=0x3f000000"
// FIXED: %[[TEXELS:.*]] = simt.load {{.*}} : !llvm.ptr
// FIXED-COUNT-4: simt.load %[[TEXELS]][
// FIXED-NOT: simt.load %[[TEXELS]][
// FIXED: simt.store

// BAD: error: images=0:0=smooth: 'smooth' is no format and no setting of a sampler
#version 450
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, r32f) writeonly uniform image2D target;
void main() { imageStore(target, ivec2(0), textureLod(source, vec2(gl_WorkGroupID.xy), 0)); }
