spirv.module Logical GLSL450 {
  spirv.GlobalVariable @data bind(0, 2) : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  %0 = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
}
