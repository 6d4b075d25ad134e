// Buffer device addresses have no size to be checked against.
// REQUIRES: glslangValidator
// RUN: glslangValidator --quiet --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-opt %t.spv --mem2reg --convert-spirv-to-simt --scalarize --canonicalize | FileCheck %s
#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; uint values[]; };
layout(push_constant) uniform Push { Node head; };

// CHECK: %[[HEAD_BITS:.*]] = simt.load {{.*}} of {{.*}} {invariant} : i64
// CHECK: %[[HEAD:.*]] = llvm.inttoptr %[[HEAD_BITS]]
// CHECK: %[[NEXT_BITS:.*]] = simt.load %[[HEAD]][%{{[^ ]*}}] : i64
// CHECK: %[[NEXT:.*]] = llvm.inttoptr %[[NEXT_BITS]]
// CHECK: simt.store %{{.*}}, %[[NEXT]][%{{[^ ]*}}] : i32
void main() { head.next.values[gl_LocalInvocationIndex] = 1; }
