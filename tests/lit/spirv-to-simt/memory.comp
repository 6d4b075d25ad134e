// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --convert-spirv-to-simt --scalarize --canonicalize | FileCheck %s
// RUN: spv-opt %t.spv --convert-spirv-to-simt=unchecked | FileCheck %s --check-prefix=UNCHECKED
#version 450
layout(local_size_x = 32, local_size_y = 2) in;
layout(binding = 0) buffer Out { float results[]; };
layout(binding = 1) readonly buffer Plain { float plain; };
layout(binding = 2) restrict readonly buffer Restricted { double restricted; };
layout(binding = 3) coherent buffer Coherent { int coherent_; };
layout(binding = 3) buffer Unused { vec4 other_view; };
layout(push_constant) uniform Push { layout(offset = 8) uint index; };
const float table[3] = {1, 2, 4};

// CHECK: llvm.mlir.global private constant @[[TABLE:.*]]("\00\00\80?\00\00\00@\00\00\80@")
// CHECK: simt.kernel @main local_size [32, 2, 1]
// CHECK-NOT: simt.allocate
// CHECK: %[[BASE:.*]] = llvm.mlir.addressof @[[TABLE]]
// UNCHECKED: simt.load %{{[^ ]*}}]
// UNCHECKED-NOT: simt.{{load|store}} {{.*}} of %
void main() {
  // CHECK: simt.load {{.*}} of %{{[^ ]*}}] : f32
  // CHECK: simt.load {{.*}} {invariant} : f64
  // CHECK: simt.load {{.*}} {is_volatile} : i32
  // CHECK: simt.load {{.*}} {invariant} : i32
  // CHECK: simt.load %[[BASE]]{{.*}} {invariant} : f32
  results[gl_LocalInvocationIndex] = plain + float(restricted) + coherent_ + table[index];
}
