// Without explicit layout, workgroup memory ignores the offsets and strides of its types, also
// behind a selected pointer, and its blocks are separate variables.
// REQUIRES: codegen
// RUN: %python %S/../Inputs/check_kernel.py %s %t
//| check({}, {0: u32([11, 12, 13, 0, 0, 21, 0, 23])})
!pair = !spirv.struct<(i32 [4], i32 [20])>
!block = !spirv.ptr<!spirv.struct<(!spirv.array<4 x !pair, stride=48> [16]), Block>, Workgroup>
!element = !spirv.ptr<!pair, Workgroup, stride=48>
!word = !spirv.ptr<i32, Workgroup>
!out = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, VariablePointers], []> {
  spirv.GlobalVariable @index built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @left : !block
  spirv.GlobalVariable @right : !block
  spirv.GlobalVariable @out bind(0, 0) : !out
  spirv.func @main() "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %3 = spirv.Constant 3 : i32
    %4 = spirv.Constant 4 : i32
    %at_index = spirv.mlir.addressof @index : !spirv.ptr<i32, Input>
    %i = spirv.Load "Input" %at_index : i32
    %left = spirv.mlir.addressof @left : !block
    %right = spirv.mlir.addressof @right : !block
    %values = spirv.Constant dense<[11, 12, 13, 0, 0, 21, 0, 23]> : vector<8xi32>
    %value = spirv.VectorExtractDynamic %values[%i] : vector<8xi32>, i32
    %slot = spirv.BitwiseAnd %i, %3 : i32
    %is_left = spirv.ULessThan %i, %4 : i32

    // It is written by stepping from the first element, and read by indexing the array.
    %in_left = spirv.AccessChain %left[%0, %0] : !block, i32, i32 -> !element
    %in_right = spirv.AccessChain %right[%0, %0] : !block, i32, i32 -> !element
    %start = spirv.Select %is_left, %in_left, %in_right : i1, !element
    %stepped = spirv.PtrAccessChain %start[%slot] : !element, i32 -> !element
    %written = spirv.AccessChain %stepped[%1] : !element, i32 -> !word
    spirv.Store "Workgroup" %written, %value : i32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %at_left = spirv.AccessChain %left[%0, %slot, %1] : !block, i32, i32, i32 -> !word
    %at_right = spirv.AccessChain %right[%0, %slot, %1] : !block, i32, i32, i32 -> !word
    %from_left = spirv.Load "Workgroup" %at_left : i32
    %from_right = spirv.Load "Workgroup" %at_right : i32
    %read = spirv.Select %is_left, %from_left, %from_right : i1, i32

    %out = spirv.mlir.addressof @out : !out
    %place = spirv.AccessChain %out[%0, %i] : !out, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %place, %read : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @index
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
