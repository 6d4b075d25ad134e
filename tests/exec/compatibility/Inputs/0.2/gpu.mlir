module {
  gpu.module @kernels {
    gpu.func @rows(%arg0: memref<2x4xi32>, %arg1: memref<?xf32>) kernel attributes {known_block_size = array<i32: 2, 1, 1>} {
      %0 = index.constant 0
      %1 = gpu.global_id x
      %2 = vector.load %arg0[%1, %0] : memref<2x4xi32>, vector<4xi32>
      %3 = vector.reduction <add>, %2 : vector<4xi32> into i32
      %4 = arith.sitofp %3 : i32 to f32
      %5 = index.cmp eq(%1, %0)
      %6 = scf.if %5 -> (f32) {
        %8 = math.absf %4 : f32
        scf.yield %8 : f32
      } else {
        scf.yield %4 : f32
      }
      cf.br ^bb1(%6 : f32)
    ^bb1(%7: f32):  // pred: ^bb0
      memref.store %7, %arg1[%1] : memref<?xf32>
      gpu.return
    }
  }
}
