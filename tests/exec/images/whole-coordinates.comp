// A coordinate that is an integer plus a constant names one texel, however far outside it is.
// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// DEFINE: %{run} = spv-run %t.spv --groups 1 --image picture=3x2:R32_SFLOAT:1,2,4,8,16,32 \
// DEFINE:   --buffer results=f32[48] --print results --sampler
// RUN: %{run} picture=unnormalized,nearest,clamp | FileCheck %s --check-prefix NEAREST
// RUN: %{run} picture=unnormalized,linear,clamp | FileCheck %s --check-prefix LINEAR
// RUN: %{run} picture=unnormalized,linear,border,color=9/9/9/9 | FileCheck %s --check-prefix BORDER
// RUN: %{run} picture=unnormalized,nearest,repeat | FileCheck %s --check-prefix REPEAT

// NEAREST: centre = [1, 1, 1, 2, 4, 4, 4, 4], ahead = [8, 8, 16, 32, 32, 32, 32, 32], behind = [1, 1, 1, 1, 1, 2, 4, 4],
// NEAREST-SAME: corner = [1, 1, 1, 2, 4, 4, 4, 4], unsigned_x = [4, 4, 1, 2, 4, 4, 4, 4], quarter = [1, 1, 1, 2, 4, 4, 4, 4]
// LINEAR: centre = [1, 1, 1, 2, 4, 4, 4, 4], ahead = [8, 8, 16, 32, 32, 32, 32, 32], behind = [1, 1, 1, 1, 1, 2, 4, 4],
// LINEAR-SAME: corner = [1, 1, 1, 1.5, 3, 4, 4, 4], unsigned_x = [4, 4, 1, 2, 4, 4, 4, 4], quarter = [1, 1, 1.25, 2.5, 4, 4, 4, 4]
// BORDER: centre = [9, 9, 1, 2, 4, 9, 9, 9], ahead = [9, 8, 16, 32, 9, 9, 9, 9], behind = [9, 9, 9, 9, 1, 2, 4, 9],
// REPEAT: centre = [{{[124]}}, 4, 1, 2, 4, 1, 2, {{[124]}}]

// Only the last sample converts its coordinates back to integers.
// RUN: spv-opt %t.spv --spirv-to-cpu='images=0:0=R32_SFLOAT:swizzle=iiii:one-level:unnormalized:nearest:clamp' \
// RUN:   --mlir-print-ir-after=simt-split-offsets -o /dev/null 2>&1 | grep -c fptosi | FileCheck %s --check-prefix FLOATS
// FLOATS: {{^2$}}
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Results {
  float centre[8], ahead[8], behind[8], corner[8], unsigned_x[8], quarter[8];
} results;

float at(vec2 coordinate) { return textureLod(picture, coordinate, 0).r; }

void main() {
  int i = int(gl_LocalInvocationIndex);
  ivec2 position = ivec2(i == 0 ? 1 << 31 : i == 7 ? ~(1 << 31) : i - 2, gl_WorkGroupID.y);
  vec2 centre = vec2(position) + 0.5;
  results.centre[i] = at(centre);
  results.ahead[i] = at(centre + vec2(1, 1));
  results.behind[i] = at(vec2(float(position.x) - 1.5, centre.y));
  results.corner[i] = at(vec2(position) + vec2(0, 0.5));
  results.unsigned_x[i] = at(vec2(uvec2(position)) + 0.5);
  results.quarter[i] = at(vec2(position) + vec2(0.75, 0.5));
}
