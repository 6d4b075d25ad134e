// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: spv-opt %t/kernel.spv --spirv-to-cpu='spec=0=1,1=4' | FileCheck %s
// CHECK: simt.joined_groups = 16 {{.*}} simt.local_size = array<i32: 1, 4, 1>
// Joined workgroups each run once, under their own ids, however rows and threads divide them up.
//| for width, height in (1, 1), (1, 7), (2, 3), (4, 1):
//|     for across, down in (1, 1), (5, 3), (37, 2), (200, 2):
//|         row, sums = width * across, []
//|         for y in range(height * down):
//|             for x in range(row):
//|                 index = x % width + width * (y % height)
//|                 own = [x // width, y // height, index, across][(x + y) % 4]
//|                 sums.append(7 + own + 1000 * x)
//|         check({0: u32([7] * (len(sums) + 40))}, {0: u32(sums + [7] * 40)}, f"{across},{down}",
//|               flags=["--spec", f"0={width}", "--spec", f"1={height}", "--threads", "3"])
#version 450
layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(binding = 0) buffer Data { uint sums[]; };

void main() {
  uvec2 at = gl_GlobalInvocationID.xy;
  uint own[4] = {gl_WorkGroupID.x, gl_WorkGroupID.y, gl_LocalInvocationIndex, gl_NumWorkGroups.x};
  sums[at.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + at.x] += own[(at.x + at.y) % 4] + 1000 * at.x;
}
