// REQUIRES: codegen, glslangValidator
// RUN: rm -rf %t && mkdir %t && cd %t && glslangValidator -V %s -o k.spv
#version 450
layout(local_size_x = 6) in;
layout(binding = 0) buffer A { float a[]; };
layout(binding = 1) buffer B { int b[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  b[i] = -int(a[i]);
  a[i] *= 0.5;
}

// An array keeps its shape. Other buffers get their declared scalar.
// DEFINE: %{npy} = %python %S/Inputs/npy.py
// RUN: %{npy} a.npy '<f4' '(2, 3)' False 1 2 3 4 5 6
// RUN: spv-run k.spv --groups 1 --buffer a=a.npy --buffer b=zeros:24 --output a=a2.npy --output b=b.npy
// RUN: (%{npy} a2.npy && %{npy} b.npy) | FileCheck %s --match-full-lines
// CHECK: <f4 (2, 3) [0.5, 1.0, 1.5, 2.0, 2.5, 3.0]
// CHECK: <i4 (6,) [-1, -2, -3, -4, -5, -6]

// DEFINE: %{run} = spv-run k.spv --groups 1 --buffer b=0 --buffer a=x.npy 2>> errors
// RUN: %{npy} x.npy '<f8' '(1,)' False 1 && %{run}
// RUN: %{npy} x.npy '<f4' '(2, 2)' True 1 2 3 4 && not %{run}
// RUN: %{npy} x.npy '>f4' '(1,)' False 1 && not %{run}
// RUN: %{npy} x.npy '<f4' '(3,)' False 1 2 && not %{run}
// RUN: head -c 40 a.npy > x.npy && not %{run}
// RUN: cp k.spv x.npy && not %{run}
// RUN: FileCheck %s --check-prefix=BAD --input-file=errors
// BAD:      warning: 'x.npy' holds f64, but the kernel reads its bytes as f32
// BAD-NEXT: it is in Fortran order
// BAD-NEXT: it is big-endian
// BAD-NEXT: its size is not that of its shape
// BAD-NEXT: it ends within its header
// BAD-NEXT: it is not a NumPy array
