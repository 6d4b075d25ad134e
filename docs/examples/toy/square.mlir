// square.mlir: squares a number in steps of a sixteenth.
llvm.func @square(%x: f32) -> f32 {
  %fixed = toy.from_float %x : !toy.fixed<4>
  %product = toy.mul %fixed, %fixed : !toy.fixed<4>
  %result = toy.to_float %product : !toy.fixed<4>
  llvm.return %result : f32
}
