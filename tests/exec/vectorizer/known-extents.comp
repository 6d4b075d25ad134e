// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator --quiet -V %s -o %t.spv
// With the sizes known, a load loses its test only if the last lane of the last iteration of the
// last workgroup fits. Only a test has a slow path.
// DEFINE: %{fix} = spv-opt %t.spv --spirv-to-cpu=fixed=push+0=40,groups+0=3,size:0:1=96,size:0:0
// RUN: %{fix}=480 -o %t.fits.mlir && not grep weir.load %t.fits.mlir
// RUN: %{fix}=479 | grep weir.load
// RUN: spv-opt %t.spv --spirv-to-cpu=fixed=push+0=41,groups+0=3,size:0:0=492 | grep weir.load
// RUN: spv-opt %t.spv --spirv-to-cpu=fixed=push+0=40,size:0:0=480 | grep weir.load
//
// A smaller buffer than promised stops it.
// DEFINE: %{run} = spv-run %t.fits.mlir --groups 3 --push 40 --buffer 0:1=u32[24] --print 0:1 --buffer 0:0
// RUN: %{run}=$(seq -s, 120) | FileCheck %s --check-prefix=WHOLE
// RUN: %{run}=$(seq -s, 119) | FileCheck %s --check-prefix=SHORT
// WHOLE: [85, 90, {{.*}}, 520]
// SHORT: [0, 0, {{.*}}, 0]
//
// RUN: %python %S/../Inputs/check_kernel.py %s %t
//| for length in 119, 120, 121:
//|   for width in 8, 39, 40, 41:
//|     data = list(range(1, length + 1))
//|     sums = [sum(data[width * group + x:width * (group + 1):8]) for group in range(3) for x in range(8)]
//|     check({0: u32(data)}, {1: u32(sums)}, push=u32([width]), groups="3", flags=["--specialize"])
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Rows { uint rows[]; };
layout(binding = 1) writeonly buffer Sums { uint sums[]; };
layout(push_constant) uniform Push { uint width; };

void main() {
  uint sum = 0;
  for (uint x = gl_LocalInvocationID.x; x < width; x += 8) sum += rows[width * gl_WorkGroupID.x + x];
  sums[gl_GlobalInvocationID.x] = sum;
}
