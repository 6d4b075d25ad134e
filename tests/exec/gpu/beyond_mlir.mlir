// What MLIR does not lower: views, calls with memrefs, float atomics, switches, tables and masks.
// REQUIRES: codegen, spirv-val
// RUN: spv-opt %s --gpu-lower-to-spirv -o %t.spv && spirv-val --target-env vulkan1.1 %t.spv
// RUN: spv-run %s --groups 1 --buffer 0:0=i32:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 --buffer 0:1=f32:0.5,1 \
// RUN:   --buffer 0:2=i32:0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 --output 0:1=%t.floats --output 0:2=%t.ints
// RUN: od -An -v -t d4 -w16 %t.ints | FileCheck %s
// RUN: od -An -t f4 %t.floats | FileCheck %s --check-prefix=FLOATS
!column = memref<4xi32, strided<[4], offset: ?>>
gpu.module @m {
  memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>

  func.func private @ends(%column: !column) -> (i32, i32) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %first = memref.load %column[%c0] : !column
    %last = memref.load %column[%c3] : !column
    return %first, %last : i32, i32
  }

  func.func private @put(%out: memref<6x4xi32>, %row: index, %x: i32) {
    %i = gpu.thread_id x
    memref.store %x, %out[%row, %i] : memref<6x4xi32>
    return
  }

  gpu.func @k(%in: memref<?xi32>, %floats: memref<2xf32>, %out: memref<6x4xi32>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %i = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index

    // CHECK: 12 14 16 18
    %sized = memref.cast %in : memref<?xi32> to memref<16xi32>
    %square = memref.expand_shape %sized [[0, 1]] output_shape [4, 4] : memref<16xi32> into memref<4x4xi32>
    %column = memref.subview %square[0, %i] [4, 1] [1, 1] : memref<4x4xi32> to !column
    %first, %last = func.call @ends(%column) : (!column) -> (i32, i32)
    %ends = arith.addi %first, %last : i32
    func.call @put(%out, %c0, %ends) : (memref<6x4xi32>, index, i32) -> ()

    // CHECK-NEXT: 2 16 5 15
    %chosen = scf.index_switch %i -> i32
    case 1 {
      %size = memref.dim %in, %c0 : memref<?xi32>
      %size_32 = arith.index_cast %size : index to i32
      scf.yield %size_32 : i32
    }
    case 3 { scf.yield %last : i32 }
    default {
      %primes = memref.get_global @primes : memref<4xi32>
      %prime = memref.load %primes[%i] : memref<4xi32>
      scf.yield %prime : i32
    }
    func.call @put(%out, %c1, %chosen) : (memref<6x4xi32>, index, i32) -> ()

    // CHECK-NEXT: 60 60 60 60
    %total = gpu.all_reduce add %ends uniform {} : (i32) -> i32
    func.call @put(%out, %c2, %total) : (memref<6x4xi32>, index, i32) -> ()

    // CHECK-NEXT: 800 701 603 506
    %mask = vector.create_mask %i : vector<8xi1>
    %hundreds = arith.constant dense<100> : vector<8xi32>
    %some = vector.maskedload %in[%c1], %mask, %hundreds : memref<?xi32>, vector<8xi1>, vector<8xi32> into vector<8xi32>
    %sum = vector.reduction <add>, %some : vector<8xi32> into i32
    func.call @put(%out, %c3, %sum) : (memref<6x4xi32>, index, i32) -> ()

    // CHECK-NEXT: 100 100 100 100
    %picked = vector.extract %some[%i] : i32 from vector<8xi32>
    func.call @put(%out, %c4, %picked) : (memref<6x4xi32>, index, i32) -> ()

    // CHECK-NEXT: 0 5 10 15
    %own = memref.alloca() : memref<4xi32>
    memref.copy %column, %own : !column to memref<4xi32>
    %diagonal = memref.load %own[%i] : memref<4xi32>
    func.call @put(%out, %c5, %diagonal) : (memref<6x4xi32>, index, i32) -> ()

    // FLOATS: 60.5 18
    %x = arith.sitofp %ends : i32 to f32
    %0 = memref.atomic_rmw addf %x, %floats[%c0] : (f32, memref<2xf32>) -> f32
    %1 = memref.atomic_rmw maximumf %x, %floats[%c1] : (f32, memref<2xf32>) -> f32
    gpu.return
  }
}
