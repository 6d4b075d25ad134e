// Built-ins as members of a block, indexed at run time, copied, and behind a selected pointer.
// REQUIRES: codegen
// RUN: %python %S/../Inputs/check_kernel.py %s %t
//| def words(group, x, y):
//|     ids = [2 * group + x, y, 0]
//|     return [2 * y + x, ids[y], [x, y, 0][y] if x else [2, 1, 1][y], ids[0]]
//| order = [(group, x, y) for group in range(2) for y in range(3) for x in range(2)]
//| check({}, {0: u32(word for each in order for word in words(*each))}, "2")
!ids = vector<3xi32>
!block = !spirv.struct<(i32 [BuiltIn=29], !ids [BuiltIn=28], !ids [BuiltIn=27], !ids [BuiltIn=24], !ids [BuiltIn=26]), Block>
!in = !spirv.ptr<!block, Input>
!vector = !spirv.ptr<!ids, Input>
!scalar = !spirv.ptr<i32, Input>
!out = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xi32>, stride=16> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, VariablePointers], []> {
  spirv.GlobalVariable @in : !in
  spirv.GlobalVariable @out bind(0, 0) : !out
  spirv.func @main() "None" {
    %copy = spirv.Variable : !spirv.ptr<!ids, Function>
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %2 = spirv.Constant 2 : i32
    %3 = spirv.Constant 3 : i32
    %6 = spirv.Constant 6 : i32

    // These loads need no memory.
    %direct = spirv.mlir.addressof @in : !in
    %all = spirv.Load "Input" %direct : !block
    %index = spirv.CompositeExtract %all[0 : i32] : !block
    %x = spirv.CompositeExtract %all[2 : i32, 0 : i32] : !block
    %group = spirv.CompositeExtract %all[4 : i32, 0 : i32] : !block
    %at_y = spirv.AccessChain %direct[%2, %1] : !in, i32, i32 -> !scalar
    %y = spirv.Load "Input" %at_y : i32

    %in = spirv.mlir.addressof @in : !in
    %global = spirv.AccessChain %in[%1] : !in, i32 -> !vector
    %indexed = spirv.AccessChain %global[%y] : !vector, i32 -> !scalar
    %second = spirv.Load "Input" %indexed : i32

    %local = spirv.AccessChain %in[%2] : !in, i32 -> !vector
    %counts = spirv.AccessChain %in[%3] : !in, i32 -> !vector
    %is_odd = spirv.IEqual %x, %1 : i32
    %either = spirv.Select %is_odd, %local, %counts : i1, !vector
    %chosen = spirv.AccessChain %either[%y] : !vector, i32 -> !scalar
    %third = spirv.Load "Input" %chosen : i32

    spirv.CopyMemory "Function" %copy, "Input" %global : !ids
    %copied = spirv.Load "Function" %copy : !ids
    %fourth = spirv.CompositeExtract %copied[0 : i32] : !ids

    %words = spirv.CompositeConstruct %index, %second, %third, %fourth : (i32, i32, i32, i32) -> vector<4xi32>
    %first = spirv.IMul %group, %6 : i32
    %row = spirv.IAdd %first, %index : i32
    %out = spirv.mlir.addressof @out : !out
    %place = spirv.AccessChain %out[%0, %row] : !out, i32, i32 -> !spirv.ptr<vector<4xi32>, StorageBuffer>
    spirv.Store "StorageBuffer" %place, %words : vector<4xi32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @in
  spirv.ExecutionMode @main "LocalSize", 2, 3, 1
}
