// average.mlir: averages each number with the largest there is.
!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @data bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
    %data = spirv.mlir.addressof @data : !buffer
    %zero = spirv.Constant 0 : i32
    %most = spirv.Constant -1 : i32
    %i = spirv.Load "Input" %id : i32
    %at = spirv.AccessChain %data[%zero, %i] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %at : i32
    %mean = pixel.average %x, %most : i32
    spirv.Store "StorageBuffer" %at, %mean : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
