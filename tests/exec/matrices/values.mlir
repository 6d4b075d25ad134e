// REQUIRES: codegen
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Matrices as values: two that trade places round a loop, one that outlives the product that adds
// to it, element-wise ops, constants, elements that only some lanes change, and variables.
//| a = [[(3 * i + j) % 5 - 2 for j in range(8)] for i in range(8)]
//| def step(m): return [[m[i][j] + sum(a[i][k] * a[j][k] for k in range(8)) for j in range(8)]
//|                      for i in range(8)]
//| def flat(m): return [x for row in m for x in row]
//| x, y = [[1] * 8] * 8, a
//| for _ in range(3): x, y, old = y, step(x), x
//| for size in 8, 16, 32, 64:
//|     marked = [100 if i == 3 else 2 * v for i, v in enumerate(flat(y))]
//|     lengths = [v + 64 // size * (i >= 64 - size) for i, v in enumerate(flat(old))]
//|     check({0: f32(flat(a))}, {1: f32(flat(x) + marked + lengths + flat(step(step([[5] * 8] * 8))))},
//|           flags=["--subgroup-size", str(size)])
!a = !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
!b = !spirv.coopmatrix<8x8xf32, Subgroup, MatrixB>
!m = !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
!pair = !spirv.array<2 x !m>
!record = !spirv.struct<Record, (i32, !m)>
!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!float = !spirv.ptr<f32, StorageBuffer>

spirv.module Logical Vulkan requires #spirv.vce<v1.5,
    [Shader, GroupNonUniform, VulkanMemoryModel, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]> {
  spirv.GlobalVariable @in bind(0, 0) : !buffer
  spirv.GlobalVariable @out bind(0, 1) : !buffer
  spirv.GlobalVariable @lane built_in("SubgroupLocalInvocationId") : !spirv.ptr<i32, Input>

  spirv.func @put(%matrix: !m, %start: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %eight = spirv.Constant 8 : i32
    %out = spirv.mlir.addressof @out : !buffer
    %at = spirv.AccessChain %out[%zero, %start] : !buffer, i32, i32 -> !float
    spirv.KHR.CooperativeMatrixStore %at, %matrix, %eight, <RowMajor> : !float, !m, i32
    spirv.Return
  }

  spirv.func @main() "None" {
    %pair = spirv.Variable : !spirv.ptr<!pair, Function>
    %record = spirv.Variable : !spirv.ptr<!record, Function>
    %c0 = spirv.Constant 0 : i32
    %c1 = spirv.Constant 1 : i32
    %c3 = spirv.Constant 3 : i32
    %c8 = spirv.Constant 8 : i32
    %in = spirv.mlir.addressof @in : !buffer
    %at = spirv.AccessChain %in[%c0, %c0] : !buffer, i32, i32 -> !float
    %a = spirv.KHR.CooperativeMatrixLoad %at, %c8, <RowMajor> : !float, i32 -> !a
    %b = spirv.KHR.CooperativeMatrixLoad %at, %c8, <ColumnMajor> : !float, i32 -> !b
    %first = spirv.KHR.CooperativeMatrixLoad %at, %c8, <RowMajor> : !float, i32 -> !m
    %ones = spirv.Constant dense<1.0> : !m
    spirv.Branch ^loop(%c0, %ones, %first : i32, !m, !m)
  ^loop(%i: i32, %x: !m, %y: !m):
    %sum = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %x : !a, !b -> !m
    %next = spirv.IAdd %i, %c1 : i32
    %more = spirv.ULessThan %next, %c3 : i32
    spirv.BranchConditional %more, ^loop(%next, %y, %sum : i32, !m, !m), ^after
        refs[merge: ^after, continue: ^loop]
  ^after:
    spirv.FunctionCall @put(%y, %c0) : (!m, i32) -> ()

    %two = spirv.Constant 2.0 : f32
    %doubled = spirv.MatrixTimesScalar %sum, %two : !m, f32
    %lane_at = spirv.mlir.addressof @lane : !spirv.ptr<i32, Input>
    %lane = spirv.Load "Input" %lane_at : i32
    %is_chosen = spirv.IEqual %lane, %c3 : i32
    spirv.BranchConditional %is_chosen, ^mark, ^marked(%doubled : !m) refs[merge: ^marked]
  ^mark:
    %hundred = spirv.Constant 100.0 : f32
    %changed = spirv.CompositeInsert %hundred, %doubled[0 : i32] : f32 into !m
    spirv.Branch ^marked(%changed : !m)
  ^marked(%marked: !m):
    %c64 = spirv.Constant 64 : i32
    spirv.FunctionCall @put(%marked, %c64) : (!m, i32) -> ()

    %whole = spirv.CompositeConstruct %c0, %x : (i32, !m) -> !record
    spirv.Store "Function" %record, %whole : !record
    %length = spirv.KHR.CooperativeMatrixLength : !m
    %last = spirv.ISub %length, %c1 : i32
    %element = spirv.AccessChain %record[%c1, %last]
        : !spirv.ptr<!record, Function>, i32, i32 -> !spirv.ptr<f32, Function>
    %before = spirv.Load "Function" %element : f32
    %count = spirv.ConvertUToF %length : i32 to f32
    %raised = spirv.FAdd %before, %count : f32
    spirv.Store "Function" %element, %raised : f32
    %reread = spirv.Load "Function" %record : !record
    %member = spirv.CompositeExtract %reread[1 : i32] : !record
    %c128 = spirv.Constant 128 : i32
    spirv.FunctionCall @put(%member, %c128) : (!m, i32) -> ()

    %five = spirv.Constant 5.0 : f32
    %fives = spirv.CompositeConstruct %five : (f32) -> !m
    %odd = spirv.BitwiseAnd %next, %c1 : i32
    %cell = spirv.AccessChain %pair[%odd] : !spirv.ptr<!pair, Function>, i32 -> !spirv.ptr<!m, Function>
    %once = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %fives : !a, !b -> !m
    spirv.Store "Function" %cell, %once : !m
    %kept = spirv.Load "Function" %cell : !m
    %twice = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %kept : !a, !b -> !m
    spirv.Store "Function" %cell, %twice : !m
    %second = spirv.AccessChain %pair[%c1] : !spirv.ptr<!pair, Function>, i32 -> !spirv.ptr<!m, Function>
    %result = spirv.Load "Function" %second : !m
    %c192 = spirv.Constant 192 : i32
    spirv.FunctionCall @put(%result, %c192) : (!m, i32) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @in, @out, @lane
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}
