// One memory read in several types and layouts, through untyped pointers that keep their bounds.
// REQUIRES: codegen, current-spirv-headers
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RUN: %python %S/../Inputs/check_kernel.py %s %t %run-object
//| data, other = bytes(range(100, 164)), bytes(range(64))
//| def word(at): return int.from_bytes(data[at:at + 4], "little")
//| def row(i):
//|     half = (other, data)[i % 2][2 * i:][:2]
//|     return [word(12 * i), word(16 + 8 + 4 * (i % 2)), int.from_bytes(half, "little"), 6, 12 * i,
//|             int.from_bytes(data[:i % 5], "little"), word(4 * (7 - i)) + 1, int.from_bytes(other[4:8], "little") * (i == 1)]
//| check({0: data, "0:1:1": other, "0:1:0": bytes(8)}, {2: u32(x for i in range(8) for x in row(i)), 3: u32([28, 0])})
!buffer = !spirv.type<UntypedPointerKHR(12)>
!shared = !spirv.type<UntypedPointerKHR(4)>
!words = !spirv.rtarray<i32, stride=4>
!block = !spirv.struct<(!words [0]), Block>
!strided = !spirv.struct<(i32 [0], !spirv.rtarray<i32, stride=8> [16]), Block>
!matrix = !spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [16, RowMajor, MatrixStride=8]), Block>
!tile = !spirv.struct<(!spirv.array<8 x i32, stride=4> [0]), Block>
!rows = !spirv.struct<(!spirv.rtarray<!spirv.array<8 x i32, stride=4>, stride=32> [0]), Block>
!blocks = !spirv.array<2 x !block>

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Int16, UntypedPointersKHR, VariablePointers, WorkgroupMemoryExplicitLayoutKHR],
    [SPV_KHR_untyped_pointers, SPV_KHR_workgroup_memory_explicit_layout]> {
  spirv.GlobalVariable @index built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @data bind(0, 0) {data_type = !block} : !buffer
  spirv.GlobalVariable @many bind(0, 1) {data_type = !blocks} : !buffer
  spirv.GlobalVariable @out bind(0, 2) : !spirv.ptr<!rows, StorageBuffer>
  spirv.GlobalVariable @total bind(0, 3) {data_type = !block} : !buffer
  spirv.GlobalVariable @tile {data_type = !tile} : !shared
  spirv.func @main() "None" {
    %own = spirv.Variable : !spirv.ptr<i32, Function>
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %5 = spirv.Constant 5 : i32
    %7 = spirv.Constant 7 : i32
    %at_index = spirv.mlir.addressof @index : !spirv.ptr<i32, Input>
    %i = spirv.Load "Input" %at_index : i32
    %parity = spirv.BitwiseAnd %i, %1 : i32
    %data = spirv.mlir.addressof @data : !buffer

    // Every third word. The last two are out of range.
    %thirds = spirv.mlir.operand !spirv.rtarray<i32, stride=12>
    %at_third = spirv.KHR.UntypedAccessChain %thirds, %data, %i : (none, !buffer, i32) -> !buffer
    %third = spirv.Load "StorageBuffer" %at_third : (!buffer) -> i32

    // A column keeps the layout of its matrix.
    %matrix = spirv.mlir.operand !matrix
    %at_column = spirv.KHR.UntypedInBoundsAccessChain %matrix, %data, %0, %parity : (none, !buffer, i32, i32) -> !buffer
    %column = spirv.Load "StorageBuffer" %at_column : (!buffer) -> vector<2xf32>
    %float = spirv.CompositeExtract %column[1 : i32] : vector<2xf32>
    %entry = spirv.Bitcast %float : f32 to i32

    // A descriptor from an array, or another buffer.
    %many = spirv.mlir.addressof @many : !buffer
    %blocks = spirv.mlir.operand !blocks
    %second = spirv.KHR.UntypedAccessChain %blocks, %many, %1 : (none, !buffer, i32) -> !buffer
    %is_odd = spirv.IEqual %parity, %1 : i32
    %either = spirv.Select %is_odd, %data, %second : i1, !buffer
    %short = spirv.mlir.operand i16
    %at_half = spirv.KHR.UntypedPtrAccessChain %short, %either, %i : (none, !buffer, i32) -> !buffer
    %half = spirv.Load "StorageBuffer" %at_half : (!buffer) -> i16
    %wide = spirv.UConvert %half : i16 to i32
    %at_indexed = spirv.KHR.UntypedAccessChain %blocks, %many, %i, %0, %1 : (none, !buffer, i32, i32, i32) -> !buffer
    %indexed = spirv.Load "StorageBuffer" %at_indexed : (!buffer) -> i32

    %strided = spirv.mlir.operand !strided
    %length = spirv.KHR.UntypedArrayLength %strided, %data {array_member = 1 : i32} : (none, !buffer) -> i32
    %distance = spirv.PtrDiff %at_third, %data : (!buffer, !buffer) -> i32

    %count = spirv.UMod %i, %5 : i32
    spirv.Store "Function" %own, %0 : i32
    spirv.CopyMemorySized %own, %data, %count : (!spirv.ptr<i32, Function>, !buffer, i32) -> ()
    %copied = spirv.Load "Function" %own : i32

    // Through workgroup memory, with a copy, an atomic and a store.
    %words = spirv.mlir.operand !words
    %tile = spirv.mlir.addressof @tile : !shared
    %at_own = spirv.KHR.UntypedAccessChain %words, %tile, %i : (none, !shared, i32) -> !shared
    %at_word = spirv.KHR.UntypedAccessChain %words, %data, %i : (none, !buffer, i32) -> !buffer
    %typed = spirv.Bitcast %at_word : !buffer to !spirv.ptr<i32, StorageBuffer>
    spirv.CopyMemory "Workgroup" %at_own, "StorageBuffer" %typed : (!shared, !spirv.ptr<i32, StorageBuffer>) -> ()
    %old = spirv.AtomicIAdd <Workgroup> <None> %at_own, %1 : (!shared, i32) -> i32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %mirror = spirv.ISub %7, %i : i32
    %at_mirror = spirv.KHR.UntypedAccessChain %words, %tile, %mirror : (none, !shared, i32) -> !shared
    %mirrored = spirv.Load "Workgroup" %at_mirror : (!shared) -> i32
    %total = spirv.mlir.addressof @total : !buffer
    %before = spirv.AtomicIAdd <Device> <None> %total, %i : (!buffer, i32) -> i32

    %row = spirv.CompositeConstruct %third, %entry, %wide, %length, %distance, %copied, %mirrored, %indexed
        : (i32, i32, i32, i32, i32, i32, i32, i32) -> !spirv.array<8 x i32, stride=4>
    %out = spirv.mlir.addressof @out : !spirv.ptr<!rows, StorageBuffer>
    %rows = spirv.mlir.operand !rows
    %place = spirv.KHR.UntypedAccessChain %rows, %out, %0, %i : (none, !spirv.ptr<!rows, StorageBuffer>, i32, i32) -> !buffer
    spirv.Store "StorageBuffer" %place, %row : (!buffer, !spirv.array<8 x i32, stride=4>) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @index, @data, @many, @out, @total, @tile
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
