// Without fastmath flags each op rounds, whatever runs after the lowering.
// REQUIRES: codegen
// DEFINE: %{run} = spv-run --groups 1 --buffer 0:0=f32:1.75,1.000244140625,0,-0.0 --print 0:0
// RUN: %{run} %s | FileCheck %s
// RUN: spv-opt %s --gpu-lower-to-spirv -O --check-semantics -o %t.spv 2>&1 | FileCheck %s --check-prefix=CHECKED
// RUN: %{run} %t.spv | FileCheck %s
// CHECK: [2, 0, -0, -0]
// CHECKED: kept the results
gpu.module @kernels {
  gpu.func @round(%data: memref<4xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %large = arith.constant 12582912.0 : f32
    %x = memref.load %data[%c0] : memref<4xf32>
    %raised = arith.addf %x, %large : f32
    %rounded = arith.subf %raised, %large : f32
    memref.store %rounded, %data[%c0] : memref<4xf32>

    %near = arith.constant 1.00048828125 : f32
    %y = memref.load %data[%c1] : memref<4xf32>
    %square = arith.mulf %y, %y : f32
    %error = arith.subf %square, %near : f32
    memref.store %error, %data[%c1] : memref<4xf32>

    %zero = memref.load %data[%c2] : memref<4xf32>
    %negative = memref.load %data[%c3] : memref<4xf32>
    %least = arith.minimumf %zero, %negative : f32
    memref.store %least, %data[%c2] : memref<4xf32>
    gpu.return
  }
}
