// MLIR's custom form of each op that is an instruction in a function.
// It must come back unchanged, directly and through the generic form.
// RUN: grep -v '^//' %s > %t.expected
// RUN: spv-opt %s | diff %t.expected -
// RUN: spv-opt %s --mlir-print-op-generic | spv-opt | diff %t.expected -
module {
  spirv.module Physical64 OpenCL {
    spirv.func @arithmetic(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: vector<4xf32>, %arg4: vector<4xi32>, %arg5: vector<3xf32>, %arg6: !spirv.matrix<3 x vector<4xf32>>, %arg7: !spirv.matrix<4 x vector<3xf32>>, %arg8: vector<4xi8>) "None" {
      %0 = spirv.IAdd %arg4, %arg4 : vector<4xi32>
      %1 = spirv.ISub %arg4, %arg4 : vector<4xi32>
      %2 = spirv.IMul %arg4, %arg4 : vector<4xi32>
      %3 = spirv.SDiv %arg4, %arg4 : vector<4xi32>
      %4 = spirv.UDiv %arg4, %arg4 : vector<4xi32>
      %5 = spirv.SMod %arg4, %arg4 : vector<4xi32>
      %6 = spirv.SRem %arg4, %arg4 : vector<4xi32>
      %7 = spirv.UMod %arg4, %arg4 : vector<4xi32>
      %8 = spirv.BitwiseAnd %arg4, %arg4 : vector<4xi32>
      %9 = spirv.BitwiseOr %arg4, %arg4 : vector<4xi32>
      %10 = spirv.BitwiseXor %arg4, %arg4 : vector<4xi32>
      %11 = spirv.FAdd %arg2, %arg2 : f32
      %12 = spirv.FSub %arg2, %arg2 : f32
      %13 = spirv.FMul %arg2, %arg2 : f32
      %14 = spirv.FDiv %arg2, %arg2 : f32
      %15 = spirv.FMod %arg2, %arg2 : f32
      %16 = spirv.FRem %arg2, %arg2 : f32
      %17 = spirv.SNegate %arg0 : i32
      %18 = spirv.FNegate %arg3 : vector<4xf32>
      %19 = spirv.FAdd %arg2, %arg2 {no_contraction} : f32
      %20 = spirv.IAddCarry %arg0, %arg0 : !spirv.struct<(i32, i32)>
      %21 = spirv.ISubBorrow %arg0, %arg0 : !spirv.struct<(i32, i32)>
      %22 = spirv.SMulExtended %arg0, %arg0 : !spirv.struct<(i32, i32)>
      %23 = spirv.UMulExtended %arg0, %arg0 : !spirv.struct<(i32, i32)>
      %24 = spirv.Dot %arg3, %arg3 : vector<4xf32> -> f32
      %25 = spirv.SDot %arg8, %arg8 : vector<4xi8> -> i32
      %26 = spirv.UDot %arg8, %arg8 : vector<4xi8> -> i32
      %27 = spirv.SUDot %arg8, %arg8 : vector<4xi8> -> i32
      %28 = spirv.SDotAccSat %arg0, %arg0, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
      %29 = spirv.UDotAccSat %arg0, %arg0, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
      %30 = spirv.SUDotAccSat %arg0, %arg0, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
      %31 = spirv.VectorTimesScalar %arg3, %arg2 : (vector<4xf32>, f32) -> vector<4xf32>
      %32 = spirv.MatrixTimesScalar %arg6, %arg2 : !spirv.matrix<3 x vector<4xf32>>, f32
      %33 = spirv.MatrixTimesVector %arg6, %arg5 : !spirv.matrix<3 x vector<4xf32>>, vector<3xf32> -> vector<4xf32>
      %34 = spirv.VectorTimesMatrix %arg3, %arg6 : vector<4xf32>, !spirv.matrix<3 x vector<4xf32>> -> vector<3xf32>
      %35 = spirv.MatrixTimesMatrix %arg6, %arg7 : !spirv.matrix<3 x vector<4xf32>>, !spirv.matrix<4 x vector<3xf32>> -> !spirv.matrix<4 x vector<4xf32>>
      %36 = spirv.Transpose %arg6 : !spirv.matrix<3 x vector<4xf32>> -> !spirv.matrix<4 x vector<3xf32>>
      %37 = spirv.ShiftLeftLogical %arg1, %arg0 : i64, i32
      %38 = spirv.ShiftRightLogical %arg1, %arg0 : i64, i32
      %39 = spirv.ShiftRightArithmetic %arg1, %arg0 : i64, i32
      %40 = spirv.Not %arg0 : i32
      %41 = spirv.BitCount %arg0 : i32
      %42 = spirv.BitReverse %arg0 : i32
      %43 = spirv.Not %arg0 : i32 {relaxed_precision}
      %44 = spirv.BitFieldInsert %arg4, %arg4, %arg0, %arg1 : vector<4xi32>, i32, i64
      %45 = spirv.BitFieldSExtract %arg4, %arg0, %arg1 : vector<4xi32>, i32, i64
      %46 = spirv.BitFieldUExtract %arg4, %arg0, %arg1 : vector<4xi32>, i32, i64
      spirv.Return
    }
    spirv.func @logic(%arg0: f32, %arg1: i1, %arg2: vector<4xf32>, %arg3: vector<4xi32>, %arg4: vector<4xi1>) "None" {
      %0 = spirv.IEqual %arg3, %arg3 : vector<4xi32>
      %1 = spirv.INotEqual %arg3, %arg3 : vector<4xi32>
      %2 = spirv.SLessThan %arg3, %arg3 : vector<4xi32>
      %3 = spirv.SLessThanEqual %arg3, %arg3 : vector<4xi32>
      %4 = spirv.SGreaterThan %arg3, %arg3 : vector<4xi32>
      %5 = spirv.SGreaterThanEqual %arg3, %arg3 : vector<4xi32>
      %6 = spirv.ULessThan %arg3, %arg3 : vector<4xi32>
      %7 = spirv.ULessThanEqual %arg3, %arg3 : vector<4xi32>
      %8 = spirv.UGreaterThan %arg3, %arg3 : vector<4xi32>
      %9 = spirv.UGreaterThanEqual %arg3, %arg3 : vector<4xi32>
      %10 = spirv.Ordered %arg0, %arg0 : f32
      %11 = spirv.Unordered %arg0, %arg0 : f32
      %12 = spirv.FOrdEqual %arg0, %arg0 : f32
      %13 = spirv.FOrdNotEqual %arg0, %arg0 : f32
      %14 = spirv.FOrdLessThan %arg0, %arg0 : f32
      %15 = spirv.FOrdLessThanEqual %arg0, %arg0 : f32
      %16 = spirv.FOrdGreaterThan %arg0, %arg0 : f32
      %17 = spirv.FOrdGreaterThanEqual %arg0, %arg0 : f32
      %18 = spirv.FUnordEqual %arg0, %arg0 : f32
      %19 = spirv.FUnordNotEqual %arg0, %arg0 : f32
      %20 = spirv.FUnordLessThan %arg0, %arg0 : f32
      %21 = spirv.FUnordLessThanEqual %arg0, %arg0 : f32
      %22 = spirv.FUnordGreaterThan %arg0, %arg0 : f32
      %23 = spirv.FUnordGreaterThanEqual %arg0, %arg0 : f32
      %24 = spirv.IsNan %arg2 : vector<4xf32>
      %25 = spirv.IsInf %arg2 : vector<4xf32>
      %26 = spirv.IsFinite %arg2 : vector<4xf32>
      %27 = spirv.LogicalAnd %arg4, %arg4 : vector<4xi1>
      %28 = spirv.LogicalOr %arg4, %arg4 : vector<4xi1>
      %29 = spirv.LogicalEqual %arg4, %arg4 : vector<4xi1>
      %30 = spirv.LogicalNotEqual %arg4, %arg4 : vector<4xi1>
      %31 = spirv.LogicalNot %arg1 : i1
      %32 = spirv.Select %arg4, %arg2, %arg2 : vector<4xi1>, vector<4xf32>
      %33 = spirv.Select %arg1, %arg2, %arg2 : i1, vector<4xf32>
      spirv.KHR.AssumeTrue %arg1
      spirv.Return
    }
    spirv.func @conversions(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: vector<4xi32>, %arg4: !spirv.ptr<i32, Workgroup>, %arg5: !spirv.ptr<i32, Generic>) "None" {
      %0 = spirv.ConvertFToS %arg2 : f32 to i64
      %1 = spirv.ConvertFToU %arg2 : f32 to i64
      %2 = spirv.ConvertSToF %arg3 : vector<4xi32> to vector<4xf32>
      %3 = spirv.ConvertUToF %arg3 : vector<4xi32> to vector<4xf32>
      %4 = spirv.Bitcast %arg3 : vector<4xi32> to vector<4xf32>
      %5 = spirv.SConvert %arg0 : i32 to i64
      %6 = spirv.UConvert %arg0 : i32 to i64
      %7 = spirv.FConvert %arg2 {fp_rounding_mode = #spirv.fp_rounding_mode<RTE>} : f32 to f16
      %8 = spirv.ConvertPtrToU %arg4 : !spirv.ptr<i32, Workgroup> to i64
      %9 = spirv.ConvertUToPtr %arg1 : i64 to !spirv.ptr<i32, Workgroup>
      %10 = spirv.PtrCastToGeneric %arg4 : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
      %11 = spirv.GenericCastToPtr %arg5 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
      %12 = spirv.GenericCastToPtrExplicit %arg5 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
      spirv.Return
    }
    spirv.func @composites(%arg0: i32, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<3xf32>, %arg4: !spirv.matrix<3 x vector<4xf32>>) "None" {
      %0 = spirv.CompositeConstruct %arg3, %arg1 : (vector<3xf32>, f32) -> vector<4xf32>
      %1 = spirv.CompositeExtract %arg4[2 : i32, 3 : i32] : !spirv.matrix<3 x vector<4xf32>>
      %2 = spirv.CompositeInsert %arg2, %arg4[1 : i32] : vector<4xf32> into !spirv.matrix<3 x vector<4xf32>>
      %3 = spirv.VectorExtractDynamic %arg2[%arg0] : vector<4xf32>, i32
      %4 = spirv.VectorInsertDynamic %arg1, %arg2[%arg0] : vector<4xf32>, i32
      %5 = spirv.VectorShuffle [6 : i32, -1 : i32] %arg2, %arg3 : vector<4xf32>, vector<3xf32> -> vector<2xf32>
      %6 = spirv.Undef : !spirv.matrix<3 x vector<4xf32>>
      spirv.Return
    }
    spirv.func @memory(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: !spirv.ptr<i32, Workgroup>, %arg4: !spirv.ptr<f32, Workgroup>, %arg5: !spirv.ptr<i32, Generic>, %arg6: !spirv.ptr<!spirv.array<4 x !spirv.struct<(i32, f32)>>, CrossWorkgroup>) "None" {
      %cst1_i32 = spirv.Constant 1 : i32
      %0 = spirv.Variable init(%cst1_i32) : !spirv.ptr<i32, Function>
      %1 = spirv.Load "Workgroup" %arg3 ["Volatile|Aligned", 4] {relaxed_precision} : i32
      spirv.Store "Workgroup" %arg3, %arg0 ["Nontemporal"] : i32
      spirv.CopyMemory "Workgroup" %arg3, "Generic" %arg5 ["Aligned", 4], ["Aligned", 8] : i32
      %2 = spirv.AccessChain %arg6[%arg1, %cst1_i32] : !spirv.ptr<!spirv.array<4 x !spirv.struct<(i32, f32)>>, CrossWorkgroup>, i64, i32 -> !spirv.ptr<f32, CrossWorkgroup>
      %3 = spirv.PtrAccessChain %arg6[%arg1] : !spirv.ptr<!spirv.array<4 x !spirv.struct<(i32, f32)>>, CrossWorkgroup>, i64 -> !spirv.ptr<!spirv.array<4 x !spirv.struct<(i32, f32)>>, CrossWorkgroup>
      %4 = spirv.InBoundsPtrAccessChain %arg6[%arg1 %arg0, %cst1_i32] : !spirv.ptr<!spirv.array<4 x !spirv.struct<(i32, f32)>>, CrossWorkgroup>, i64, i32, i32 -> !spirv.ptr<f32, CrossWorkgroup>
      %5 = spirv.AtomicAnd <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %6 = spirv.AtomicOr <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %7 = spirv.AtomicXor <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %8 = spirv.AtomicIAdd <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %9 = spirv.AtomicISub <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %10 = spirv.AtomicSMin <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %11 = spirv.AtomicSMax <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %12 = spirv.AtomicUMin <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %13 = spirv.AtomicUMax <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %14 = spirv.AtomicExchange <Device> <AcquireRelease|WorkgroupMemory> %arg3, %arg0 : !spirv.ptr<i32, Workgroup>
      %15 = spirv.AtomicIIncrement <Device> <AcquireRelease|WorkgroupMemory> %arg3 : !spirv.ptr<i32, Workgroup>
      %16 = spirv.AtomicIDecrement <Device> <AcquireRelease|WorkgroupMemory> %arg3 : !spirv.ptr<i32, Workgroup>
      %17 = spirv.AtomicCompareExchange <Device> <AcquireRelease|WorkgroupMemory> <None> %arg3, %arg0, %arg0 : !spirv.ptr<i32, Workgroup>
      %18 = spirv.AtomicCompareExchangeWeak <Device> <AcquireRelease|WorkgroupMemory> <None> %arg3, %arg0, %arg0 : !spirv.ptr<i32, Workgroup>
      %19 = spirv.EXT.AtomicFAdd <Device> <AcquireRelease|WorkgroupMemory> %arg4, %arg2 : !spirv.ptr<f32, Workgroup>
      spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
      spirv.MemoryBarrier <Device>, <Release>
      spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <None>
      spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <None>
      spirv.Return
    }
    spirv.func @groups(%arg0: i32, %arg1: f32, %arg2: i1, %arg3: vector<4xf32>, %arg4: vector<4xi32>) "None" {
      %cst4_i32 = spirv.Constant 4 : i32
      %0 = spirv.GroupBroadcast <Workgroup> %arg1, %arg0 : f32, i32
      %1 = spirv.GroupIAdd <Workgroup> <Reduce> %arg0 : i32
      %2 = spirv.GroupSMin <Workgroup> <Reduce> %arg0 : i32
      %3 = spirv.GroupSMax <Workgroup> <Reduce> %arg0 : i32
      %4 = spirv.GroupUMin <Workgroup> <Reduce> %arg0 : i32
      %5 = spirv.GroupUMax <Workgroup> <Reduce> %arg0 : i32
      %6 = spirv.KHR.GroupIMul <Workgroup> <Reduce> %arg0 : i32
      %7 = spirv.GroupFAdd <Workgroup> <InclusiveScan> %arg1 : f32
      %8 = spirv.GroupFMin <Workgroup> <InclusiveScan> %arg1 : f32
      %9 = spirv.GroupFMax <Workgroup> <InclusiveScan> %arg1 : f32
      %10 = spirv.KHR.GroupFMul <Workgroup> <InclusiveScan> %arg1 : f32
      %11 = spirv.KHR.SubgroupBallot %arg2 : vector<4xi32>
      %12 = spirv.GroupNonUniformElect <Subgroup> : i1
      %13 = spirv.GroupNonUniformAll <Subgroup> %arg2 : i1
      %14 = spirv.GroupNonUniformAny <Subgroup> %arg2 : i1
      %15 = spirv.GroupNonUniformAllEqual <Subgroup> %arg3 : vector<4xf32>, i1
      %16 = spirv.GroupNonUniformBallot <Subgroup> %arg2 : vector<4xi32>
      %17 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %arg4 : vector<4xi32> -> i32
      %18 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %arg4 : vector<4xi32>, i32
      %19 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %arg4 : vector<4xi32>, i32
      %20 = spirv.GroupNonUniformBroadcast <Subgroup> %arg1, %cst4_i32 : f32, i32
      %21 = spirv.GroupNonUniformShuffle <Subgroup> %arg1, %cst4_i32 : f32, i32
      %22 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg1, %cst4_i32 : f32, i32
      %23 = spirv.GroupNonUniformShuffleUp <Subgroup> %arg1, %cst4_i32 : f32, i32
      %24 = spirv.GroupNonUniformShuffleDown <Subgroup> %arg1, %cst4_i32 : f32, i32
      %25 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg1, %arg0 : f32, i32 -> f32
      %26 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg1, %arg0, cluster_size(%cst4_i32) : f32, i32, i32 -> f32
      %27 = spirv.GroupNonUniformIAdd <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %28 = spirv.GroupNonUniformIMul <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %29 = spirv.GroupNonUniformSMin <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %30 = spirv.GroupNonUniformSMax <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %31 = spirv.GroupNonUniformUMin <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %32 = spirv.GroupNonUniformUMax <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %33 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %34 = spirv.GroupNonUniformBitwiseOr <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %35 = spirv.GroupNonUniformBitwiseXor <Subgroup> <ExclusiveScan> %arg0 : i32 -> i32
      %36 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %arg1 cluster_size(%cst4_i32) : f32, i32 -> f32
      %37 = spirv.GroupNonUniformFMul <Subgroup> <ClusteredReduce> %arg1 cluster_size(%cst4_i32) : f32, i32 -> f32
      %38 = spirv.GroupNonUniformFMin <Subgroup> <ClusteredReduce> %arg1 cluster_size(%cst4_i32) : f32, i32 -> f32
      %39 = spirv.GroupNonUniformFMax <Subgroup> <ClusteredReduce> %arg1 cluster_size(%cst4_i32) : f32, i32 -> f32
      %40 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %arg2 : i1 -> i1
      %41 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %arg2 : i1 -> i1
      %42 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %arg2 : i1 -> i1
      %cst1_i32 = spirv.Constant 1 : i32
      %43 = spirv.GroupNonUniformQuadSwap <Subgroup> %arg1 %cst1_i32 : f32, i32
      spirv.Return
    }
    spirv.func @cooperative_matrices(%arg0: i32, %arg1: f32, %arg2: !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>, %arg3: !spirv.coopmatrix<16x8xf32, Subgroup, MatrixB>, %arg4: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>, %arg5: !spirv.ptr<f32, StorageBuffer>, %arg6: !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>, %arg7: !spirv.coopmatrix<16x8xi32, Subgroup, MatrixB>, %arg8: !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>) "None" {
      %0 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>
      %1 = spirv.KHR.CooperativeMatrixLoad %arg5, %arg0, <RowMajor> : !spirv.ptr<f32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>
      spirv.KHR.CooperativeMatrixStore %arg5, %arg4, %arg0, <ColumnMajor>, <Aligned>, 16 : !spirv.ptr<f32, StorageBuffer>, !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>, i32
      %2 = spirv.KHR.CooperativeMatrixMulAdd %arg2, %arg3, %arg4 : !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>, !spirv.coopmatrix<16x8xf32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
      %3 = spirv.KHR.CooperativeMatrixMulAdd %arg6, %arg7, %arg8, <ASigned|AccSat> : !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>, !spirv.coopmatrix<16x8xi32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
      %4 = spirv.FAdd %arg4, %arg4 : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
      %5 = spirv.MatrixTimesScalar %arg4, %arg1 : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>, f32
      %6 = spirv.CompositeConstruct %arg1 : (f32) -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
      %7 = spirv.CompositeExtract %arg4[2 : i32] : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
      spirv.Return
    }
    spirv.func @images(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<2xf32>, %arg3: vector<2xi32>, %arg4: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %arg5: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, %arg6: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) "None" {
      %0 = spirv.Image %arg6 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
      %1 = spirv.ImageQuerySize %arg5 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8> -> vector<2xi32>
      %2 = spirv.ImageSampleImplicitLod %arg6, %arg2 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32> -> vector<4xf32>
      %3 = spirv.ImageSampleExplicitLod %arg6, %arg2 ["Lod"], %arg0 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
      %4 = spirv.ImageSampleProjDrefImplicitLod %arg6, %arg1, %arg0 ["Bias"], %arg0 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<4xf32>, f32, f32 -> f32
      %5 = spirv.ImageDrefGather %arg6, %arg1, %arg0 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<4xf32>, f32 -> vector<4xf32>
      %6 = spirv.ImageFetch %arg4, %arg3 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32> -> vector<4xf32>
      %7 = spirv.ImageRead %arg5, %arg3 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32> -> vector<4xf32>
      spirv.ImageWrite %arg5, %arg3, %arg1 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32>, vector<4xf32>
      spirv.Return
    }
    spirv.func @primitives(%arg0: i32) "None" {
      spirv.EmitVertex
      spirv.EndPrimitive
      spirv.EXT.SetMeshOutputs %arg0, %arg0 : i32, i32
      spirv.Return
    }
    spirv.func @glsl(%arg0: i32, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<2xf32>, %arg4: vector<3xf32>) "None" {
      %0 = spirv.GL.Ceil %arg1 : f32
      %1 = spirv.GL.FAbs %arg1 : f32
      %2 = spirv.GL.FSign %arg1 : f32
      %3 = spirv.GL.Floor %arg1 : f32
      %4 = spirv.GL.Fract %arg1 : f32
      %5 = spirv.GL.InverseSqrt %arg1 : f32
      %6 = spirv.GL.Normalize %arg1 : f32
      %7 = spirv.GL.RoundEven %arg1 : f32
      %8 = spirv.GL.Round %arg1 : f32
      %9 = spirv.GL.Sqrt %arg1 : f32
      %10 = spirv.GL.Acos %arg1 : f32
      %11 = spirv.GL.Acosh %arg1 : f32
      %12 = spirv.GL.Asin %arg1 : f32
      %13 = spirv.GL.Asinh %arg1 : f32
      %14 = spirv.GL.Atan %arg1 : f32
      %15 = spirv.GL.Atanh %arg1 : f32
      %16 = spirv.GL.Cos %arg1 : f32
      %17 = spirv.GL.Cosh %arg1 : f32
      %18 = spirv.GL.Exp2 %arg1 : f32
      %19 = spirv.GL.Exp %arg1 : f32
      %20 = spirv.GL.Log2 %arg1 : f32
      %21 = spirv.GL.Log %arg1 : f32
      %22 = spirv.GL.Sin %arg1 : f32
      %23 = spirv.GL.Sinh %arg1 : f32
      %24 = spirv.GL.Tan %arg1 : f32
      %25 = spirv.GL.Tanh %arg1 : f32
      %26 = spirv.GL.FindILsb %arg0 : i32
      %27 = spirv.GL.FindSMsb %arg0 : i32
      %28 = spirv.GL.FindUMsb %arg0 : i32
      %29 = spirv.GL.SAbs %arg0 : i32
      %30 = spirv.GL.SSign %arg0 : i32
      %31 = spirv.GL.Cross %arg4, %arg4 : vector<3xf32>
      %32 = spirv.GL.FMax %arg4, %arg4 : vector<3xf32>
      %33 = spirv.GL.FMin %arg4, %arg4 : vector<3xf32>
      %34 = spirv.GL.Reflect %arg4, %arg4 : vector<3xf32>
      %35 = spirv.GL.Pow %arg4, %arg4 : vector<3xf32>
      %36 = spirv.GL.SMax %arg0, %arg0 : i32
      %37 = spirv.GL.SMin %arg0, %arg0 : i32
      %38 = spirv.GL.UMax %arg0, %arg0 : i32
      %39 = spirv.GL.UMin %arg0, %arg0 : i32
      %40 = spirv.GL.FClamp %arg1, %arg1, %arg1 : f32
      %41 = spirv.GL.Fma %arg1, %arg1, %arg1 : f32
      %42 = spirv.GL.SClamp %arg0, %arg0, %arg0 : i32
      %43 = spirv.GL.UClamp %arg0, %arg0, %arg0 : i32
      %44 = spirv.GL.FMix %arg1 : f32, %arg1 : f32, %arg1 : f32 -> f32
      %45 = spirv.GL.Ldexp %arg1 : f32, %arg0 : i32 -> f32
      %46 = spirv.GL.FrexpStruct %arg1 : f32 -> !spirv.struct<(f32, i32)>
      %47 = spirv.GL.Length %arg2 : vector<4xf32> -> f32
      %48 = spirv.GL.Distance %arg2, %arg2 : vector<4xf32>, vector<4xf32> -> f32
      %49 = spirv.GL.PackHalf2x16 %arg3 : vector<2xf32> -> i32
      %50 = spirv.GL.PackSnorm4x8 %arg2 : vector<4xf32> -> i32
      %51 = spirv.GL.UnpackHalf2x16 %arg0 : i32 -> vector<2xf32>
      %52 = spirv.GL.UnpackSnorm4x8 %arg0 : i32 -> vector<4xf32>
      spirv.Return
    }
    spirv.func @opencl(%arg0: i32, %arg1: f32, %arg2: !spirv.ptr<i8, UniformConstant>) "None" {
      %0 = spirv.CL.acos %arg1 : f32
      %1 = spirv.CL.acosh %arg1 : f32
      %2 = spirv.CL.asin %arg1 : f32
      %3 = spirv.CL.asinh %arg1 : f32
      %4 = spirv.CL.atan %arg1 : f32
      %5 = spirv.CL.atanh %arg1 : f32
      %6 = spirv.CL.ceil %arg1 : f32
      %7 = spirv.CL.cos %arg1 : f32
      %8 = spirv.CL.cosh %arg1 : f32
      %9 = spirv.CL.erf %arg1 : f32
      %10 = spirv.CL.exp %arg1 : f32
      %11 = spirv.CL.fabs %arg1 : f32
      %12 = spirv.CL.floor %arg1 : f32
      %13 = spirv.CL.log %arg1 : f32
      %14 = spirv.CL.rint %arg1 : f32
      %15 = spirv.CL.round %arg1 : f32
      %16 = spirv.CL.rsqrt %arg1 : f32
      %17 = spirv.CL.sin %arg1 : f32
      %18 = spirv.CL.sinh %arg1 : f32
      %19 = spirv.CL.sqrt %arg1 : f32
      %20 = spirv.CL.tan %arg1 : f32
      %21 = spirv.CL.tanh %arg1 : f32
      %22 = spirv.CL.s_abs %arg0 : i32
      %23 = spirv.CL.atan2 %arg1, %arg1 : f32
      %24 = spirv.CL.fmax %arg1, %arg1 : f32
      %25 = spirv.CL.fmin %arg1, %arg1 : f32
      %26 = spirv.CL.pow %arg1, %arg1 : f32
      %27 = spirv.CL.s_max %arg0, %arg0 : i32
      %28 = spirv.CL.s_min %arg0, %arg0 : i32
      %29 = spirv.CL.u_max %arg0, %arg0 : i32
      %30 = spirv.CL.u_min %arg0, %arg0 : i32
      %31 = spirv.CL.fma %arg1, %arg1, %arg1 : f32
      %32 = spirv.CL.mix %arg1, %arg1, %arg1 : f32
      %33 = spirv.CL.printf %arg2 : !spirv.ptr<i8, UniformConstant> -> i32
      %34 = spirv.CL.printf %arg2 %arg0, %arg1 : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
      spirv.Return
    }
    spirv.func @terminators(%arg0: i1, %arg1: i32) "None" {
      spirv.BranchConditional %arg0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      spirv.Kill
    ^bb2:  // pred: ^bb0
      spirv.BranchConditional %arg0, ^bb3, ^bb4
    ^bb3:  // pred: ^bb2
      spirv.Unreachable
    ^bb4:  // pred: ^bb2
      spirv.EXT.EmitMeshTasks %arg1, %arg1, %arg1 : i32, i32, i32
    }
    spirv.func @declared(i32) -> f32 "Const" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "x", linkage_type = <Import>>}
    spirv.func @calls(%arg0: i32) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1], subgroup_size = 8>} {
      %0 = spirv.FunctionCall @declared(%arg0) : (i32) -> f32
      spirv.FunctionCall @calls(%arg0) : (i32) -> ()
      spirv.Return
    }
  }
  module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], []>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<max_compute_workgroup_invocations = 256, max_compute_workgroup_size = [256, 4, 4]>>, test.x = #spirv.interface_var_abi<(0, 1), StorageBuffer>, test.y = #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>} {
  }
}
