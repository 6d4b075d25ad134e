// MLIR's custom form of types, symbols, constants and control flow.
// It must come back unchanged, directly and through the generic form.
// RUN: grep -v '^//' %s > %t.expected
// RUN: spv-opt %s | diff %t.expected -
// RUN: spv-opt %s --mlir-print-op-generic | spv-opt | diff %t.expected -
module {
  spirv.module @m Logical GLSL450 requires #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {foo} {
    spirv.SpecConstant @sc spec_id(3) = 5 : i32
    spirv.SpecConstant @sb = true
    spirv.SpecConstantComposite @scc (@sc, @sc) : vector<2xi32>
    spirv.EXT.SpecConstantCompositeReplicate @scr (@sc) : vector<2xi32>
    spirv.GlobalVariable @g bind(0, 1) {aliased, location = 1 : i32, non_writable} : !spirv.ptr<!spirv.struct<S, (f32 [0, NonWritable, MatrixStride=16], !spirv.rtarray<f32, stride=4> [4]), Block>, StorageBuffer>
    spirv.GlobalVariable @b built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.GlobalVariable @i initializer(@sc) {linkage_attributes = #spirv.linkage_attributes<linkage_name = "x", linkage_type = <Export>>} : !spirv.ptr<i32, Private>
    spirv.GlobalVariable @r : !spirv.ptr<!spirv.struct<R, (!spirv.ptr<!spirv.struct<R>, StorageBuffer>, !spirv.struct<(f32 [RelaxedPrecision]), Block>, !spirv.struct<()>, !spirv.array<2 x !spirv.matrix<2 x vector<2xf32>>, stride=16>, !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>)>, Private>
    spirv.func @f(%arg0: !spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}, %arg1: i1, %arg2: i32) -> i32 "Inline|Pure" attributes {bar} {
      %cst4_i32 = spirv.Constant 4 : i32
      %cst-1_si32 = spirv.Constant -1 : si32
      %cst200_ui8 = spirv.Constant 200 : ui8
      %true = spirv.Constant true
      %cst_vec_2xi32 = spirv.Constant dense<[1, 2]> : vector<2xi32>
      %cst = spirv.Constant dense<1.000000e+00> : tensor<2x2xf32> : !spirv.array<2 x !spirv.array<2 x f32>>
      %cst_0 = spirv.Constant [1.000000e+00 : f32, 2.000000e+00 : f32] : !spirv.array<2 x f32>
      %cst_f32 = spirv.Constant 1.500000e+00 : f32
      %cst-3_i64 = spirv.Constant -3 : i64
      %cst_vec_2xi1 = spirv.Constant dense<true> : vector<2xi1>
      %0 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<2xi32>
      %b_addr = spirv.mlir.addressof @b : !spirv.ptr<vector<3xi32>, Input>
      %1 = spirv.mlir.referenceof @sc : i32
      %2 = spirv.Variable init(%cst4_i32) {relaxed_precision} : !spirv.ptr<i32, Function>
      %3 = spirv.Load "Function" %2 ["Volatile|Aligned", 4] : i32
      spirv.Store "Function" %2, %3 ["None"] : i32
      spirv.CopyMemory "Function" %2, "Function" %2 ["Aligned", 4], ["Volatile"] : i32
      %4 = spirv.CompositeExtract %cst_0[1 : i32] : !spirv.array<2 x f32>
      %5 = spirv.CompositeInsert %4, %cst_0[1 : i32] : f32 into !spirv.array<2 x f32>
      %6 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%cst4_i32, %1) : (i32, i32) -> i32
      %7 = spirv.IAddCarry %cst4_i32, %cst4_i32 : !spirv.struct<(i32, i32)>
      %8 = spirv.FAdd %4, %4 {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN>, no_contraction} : f32
      %9 = spirv.FConvert %4 {fp_rounding_mode = #spirv.fp_rounding_mode<RTE>} : f32 to f16
      %10 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %4 cluster_size(%cst4_i32) : f32, i32 -> f32
      %11 = spirv.AtomicIAdd <Device> <AcquireRelease|UniformMemory> %2, %cst4_i32 : !spirv.ptr<i32, Function>
      %12 = spirv.VectorShuffle [0 : i32, -1 : i32] %cst_vec_2xi32, %cst_vec_2xi32 : vector<2xi32>, vector<2xi32> -> vector<2xi32>
      %13 = spirv.SDot %cst4_i32, %cst4_i32, <PackedVectorFormat4x8Bit> : i32 -> i32
      %14 = spirv.mlir.selection control(Flatten) -> i32 {
        spirv.BranchConditional %arg1 [1, 2], ^bb1, ^bb2(%cst4_i32 : i32)
      ^bb1:  // pred: ^bb0
        spirv.Branch ^bb2(%arg2 : i32)
      ^bb2(%16: i32):  // 2 preds: ^bb0, ^bb1
        spirv.mlir.merge %16 : i32
      }
      spirv.mlir.loop control(Unroll) {
        spirv.Branch ^bb1
      ^bb1:  // 2 preds: ^bb0, ^bb3
        spirv.BranchConditional %arg1, ^bb2, ^bb4
      ^bb2:  // pred: ^bb1
        spirv.Branch ^bb3
      ^bb3:  // pred: ^bb2
        spirv.Branch ^bb1
      ^bb4:  // pred: ^bb1
        spirv.mlir.merge
      }
      spirv.Switch %arg2 : i32, [
        default: ^bb1,
        1: ^bb2(%cst4_i32 : i32),
        4294967294: ^bb1
      ]
    ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb2
      spirv.ReturnValue %cst4_i32 : i32
    ^bb2(%15: i32):  // pred: ^bb0
      spirv.Switch %15 : i32, [
        default: ^bb1]
    }
    spirv.func @k() "None" {
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @k, @b
    spirv.ExecutionMode @k "LocalSize", 1, 2, 3
  }
}
