// What cannot run on the CPU is refused by name.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %compile-cl %s %t.spv -O0
// DEFINE: %{run} = not spv-run %t.spv --groups 1 --local 8 --entry

// RUN: %{run} image 2>&1 | FileCheck %s --check-prefix=IMAGE
// IMAGE: error: OpenCL's images are not supported on the CPU
kernel void image(read_only image2d_t in, global float4 *out) { *out = read_imagef(in, (int2)0); }

// RUN: %{run} piped 2>&1 | FileCheck %s --check-prefix=PIPE
// PIPE: error: pipes are not supported on the CPU
kernel void piped(read_only pipe int in, global int *out) { read_pipe(in, out); }

// RUN: %{run} prints 2>&1 | FileCheck %s --check-prefix=PRINTF
// PRINTF: error: printf is not supported on the CPU
kernel void prints(int x) { printf("%d\n", x); }

// RUN: %{run} enqueues 2>&1 | FileCheck %s --check-prefix=ENQUEUE
// ENQUEUE: error: {{.*}}device-side enqueue are not supported on the CPU
kernel void enqueues(global int *out) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ *out = 1; });
}

// RUN: %{run} two_ways_in 2>&1 | FileCheck %s --check-prefix=IRREDUCIBLE
// IRREDUCIBLE: error: {{.*}}irreducible
kernel void two_ways_in(global int *out) {
  int i = get_global_id(0);
  if (i & 1) goto inside;
  while (out[i] < 100) {
    out[i] += 3;
  inside:
    out[i] *= 2;
  }
}

// RUN: %{run} imports 2>&1 | FileCheck %s --check-prefix=IMPORT
// IMPORT: error: {{.*}}elsewhere{{.*}} does not define
int elsewhere(int);
kernel void imports(global int *out) { *out = elsewhere(1); }

// RUN: clang-15 -c -target spir -cl-std=CL2.0 -emit-llvm %s -o %t.bc -O0
// RUN: llvm-spirv-15 %t.bc -o %t.32.spv
// RUN: not spv-run %t.32.spv --groups 1 --entry prints 2>&1 | FileCheck %s --check-prefix=NARROW
// NARROW: error: {{.*}}Physical32
