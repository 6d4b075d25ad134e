// RUN: not spv-opt %s --split-input-file --gpu-lower-to-spirv 2>&1 | FileCheck %s

// CHECK: 'gpu.func' op needs a workgroup size
gpu.module @m { gpu.func @k() kernel { gpu.return } }

// -----
// CHECK: failed to legalize operation 'arith.select'
// CHECK: a shader cannot choose between memrefs
gpu.module @m {
  gpu.func @k(%c: i1, %a: memref<f32>, %b: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %m = arith.select %c, %a, %b : memref<f32>
    gpu.return
  }
}

// -----
// CHECK: 'memref.load' op needs a size, stride or offset that neither a type nor a buffer's length gives
gpu.module @m {
  gpu.func @k(%i: index, %a: memref<?x?xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = memref.load %a[%i, %i] : memref<?x?xf32>
    gpu.return
  }
}

// -----
// CHECK: 'func.func' op is recursive
gpu.module @m { func.func @f() { call @f() : () -> () return } }

// -----
// CHECK: 'scf.yield' op passes f32 as value #0 to the results of 'scf.if', where i32 is expected
func.func @f(%c: i1, %x: f32) {
  %r = scf.if %c -> i32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
  return
}

// -----
// CHECK: 'memref.load' op has 0 indices for a memref of rank 1
func.func @f(%m: memref<4xf32>) {
  %x = memref.load %m[] : memref<4xf32>
  return
}

// -----
// CHECK: cannot cast i32 to i8: the result must be wider
func.func @f(%x: i32) {
  %y = arith.extsi %x : i32 to i8
  return
}
