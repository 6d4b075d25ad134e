// What LLVM's translator makes with debug information and loop hints is read, directly and through text.
// REQUIRES: clang-15, llvm-spirv-15
// RUN: clang-15 -c -emit-llvm -target spir64 -cl-std=CL2.0 -Xclang -finclude-default-header -O2 -g %s -o %t.bc
// RUN: llvm-spirv-15 %t.bc -o %t.spv
// RUN: spv-opt %t.spv -o %t.mlir
// RUN: spv-opt %t.mlir --emit=spirv | spv-opt | FileCheck %s

// CHECK: spirv.FMul
// CHECK: spirv.EntryPoint "Kernel" @{{.*}}
typedef struct node {
  float weight;
  global struct node *next;
} node;

kernel void scale(global node *nodes, read_only image1d_t factors, int count) {
  _Pragma("unroll 4") for (int i = 0; i < count; i++) nodes[i].weight *= read_imagef(factors, i).x;
}
