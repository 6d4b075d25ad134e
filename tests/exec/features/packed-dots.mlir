// REQUIRES: codegen
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Dot products of packed bytes: of each sign, saturating, on lanes and of uniform words.
//| import random
//| words = [0x80808080, 0xffffffff, 0x7f7f7f7f, 0x7fffff00] + random.Random(2).choices(range(1 << 32), k=28)
//| def number(bits, width, signed): return bits % (1 << width) - (bits >> width - 1 & signed) * (1 << width)
//| def dot(x, y, *signs): return sum(number(x >> k, 8, signs[0]) * number(y >> k, 8, signs[1]) for k in (0, 8, 16, 24))
//| out = []
//| for x in words:
//|     out += [dot(x, x, 1, 1), dot(x, words[0], 1, 0), dot(words[0], words[0], 1, 1), min(dot(x, x, 0, 0) + x, 2**32 - 1),
//|             min(dot(x, x, 1, 1) + number(x, 32, 1), 2**31 - 1)]
//| for lanes in "1", "8", "32":
//|     check({0: u32(words)}, {1: u32(out)}, flags=["--lanes", lanes])
!row = !spirv.array<5 x i32, stride=4>
!in = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>
!out = !spirv.ptr<!spirv.struct<(!spirv.rtarray<!row, stride=20> [0]), Block>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, DotProduct, DotProductInput4x8BitPacked], []> {
  spirv.GlobalVariable @in bind(0, 0) : !in
  spirv.GlobalVariable @out bind(0, 1) : !out
  spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %id_at = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
    %id = spirv.Load "Input" %id_at : i32
    %in = spirv.mlir.addressof @in : !in
    %x_at = spirv.AccessChain %in[%zero, %id] : !in, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %x_at : i32
    %first_at = spirv.AccessChain %in[%zero, %zero] : !in, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %first = spirv.Load "StorageBuffer" %first_at : i32
    %0 = spirv.SDot %x, %x, <PackedVectorFormat4x8Bit> : i32 -> i32
    %1 = spirv.SUDot %x, %first, <PackedVectorFormat4x8Bit> : i32 -> i32
    %2 = spirv.SDot %first, %first, <PackedVectorFormat4x8Bit> : i32 -> i32
    %3 = spirv.UDotAccSat %x, %x, %x, <PackedVectorFormat4x8Bit> : i32 -> i32
    %4 = spirv.SDotAccSat %x, %x, %x, <PackedVectorFormat4x8Bit> : i32 -> i32
    %row = spirv.CompositeConstruct %0, %1, %2, %3, %4 : (i32, i32, i32, i32, i32) -> !row
    %out = spirv.mlir.addressof @out : !out
    %row_at = spirv.AccessChain %out[%zero, %id] : !out, i32, i32 -> !spirv.ptr<!row, StorageBuffer>
    spirv.Store "StorageBuffer" %row_at, %row : !row
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @in, @out, @id
  spirv.ExecutionMode @main "LocalSize", 32, 1, 1
}
