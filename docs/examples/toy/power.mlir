// power.mlir: invocation i raises its number to the power of i + 1, in steps of a sixteenth.
gpu.module @kernels {
  gpu.func @power(%data: memref<4xf32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %i = gpu.thread_id x
    %x = memref.load %data[%i] : memref<4xf32>
    %base = toy.from_float %x : !toy.fixed<4>
    %power = scf.for %n = %zero to %i step %one iter_args(%so_far = %base) -> !toy.fixed<4> {
      %product = toy.mul %so_far, %base : !toy.fixed<4>
      scf.yield %product : !toy.fixed<4>
    }
    %result = toy.to_float %power : !toy.fixed<4>
    memref.store %result, %data[%i] : memref<4xf32>
    gpu.return
  }
}
