// The shape of the output. tests/exec/spirv_to_llvm checks its values.
// RUN: spv-opt %s --convert-spirv-to-llvm | FileCheck %s --implicit-check-not=spirv. --implicit-check-not=refs --implicit-check-not=fastmath
// RUN: spv-opt %s --convert-spirv-to-llvm=client-api=OpenCL | FileCheck %s --check-prefix=OPENCL

// CHECK-LABEL: module @shader
// CHECK-NEXT: llvm.mlir.global external constant @__spv__shader_main_execution_mode_info_17()
// CHECK: llvm.func spir_funccc @_Z27__spirv_GroupNonUniformFAddiiDv2_f(i32, i32, vector<2xf32>) -> vector<2xf32>
// CHECK-NEXT: llvm.mlir.global external @shader_small_descriptor_set1_binding2() {addr_space = 0 : i32} : !llvm.array<4 x i32>
// CHECK-NEXT: llvm.mlir.global external @padded() {addr_space = 0 : i32, alignment = 4 : i64} : !llvm.array<20 x i8>
// CHECK-NEXT: llvm.mlir.global private @shared() {addr_space = 0 : i32} : f32
// CHECK-NEXT: llvm.mlir.global external @imported() {addr_space = 0 : i32} : f32{{$}}
// CHECK-NEXT: llvm.func @main()
// CHECK-NEXT: llvm.mlir.addressof @shader_small_descriptor_set1_binding2
// CHECK-COUNT-2: llvm.call spir_funccc @_Z27__spirv_GroupNonUniformFAddiiDv2_f
// OPENCL: llvm.mlir.global private @shared() {addr_space = 3 : i32}
// OPENCL: llvm.mlir.addressof @shared : !llvm.ptr<3>
// OPENCL: llvm.addrspacecast %{{.*}} : !llvm.ptr<3> to !llvm.ptr<4>
spirv.module @shader Logical GLSL450 {
  spirv.SpecConstant @unused = 1 : i32
  spirv.GlobalVariable @small bind(1, 2) : !spirv.ptr<i32, StorageBuffer>
  spirv.GlobalVariable @large bind(1, 2) : !spirv.ptr<!spirv.array<4 x i32>, StorageBuffer>
  spirv.GlobalVariable @padded : !spirv.ptr<!spirv.struct<(i32 [0], i32 [16])>, Uniform>
  spirv.GlobalVariable @shared : !spirv.ptr<f32, Workgroup>
  spirv.GlobalVariable @imported {linkage_attributes = #spirv.linkage_attributes<linkage_name = "imported", linkage_type = <Import>>} : !spirv.ptr<f32, CrossWorkgroup>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @large : !spirv.ptr<!spirv.array<4 x i32>, StorageBuffer>
    %1 = spirv.mlir.addressof @shared : !spirv.ptr<f32, Workgroup>
    %2 = spirv.PtrCastToGeneric %1 : !spirv.ptr<f32, Workgroup> to !spirv.ptr<f32, Generic>
    %3 = spirv.Undef : vector<2xf32>
    %4 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %3 : vector<2xf32> -> vector<2xf32>
    %5 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %4 : vector<2xf32> -> vector<2xf32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}

// CHECK-LABEL: @native_layout
// CHECK: %[[P:.*]] = llvm.getelementptr %arg0[%{{.*}}, 1, %arg1] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i32, array<0 x vector<4xf32>>)>
// CHECK-NEXT: llvm.load %[[P]] : !llvm.ptr -> vector<4xf32>
!Native = !spirv.ptr<!spirv.struct<(i32 [0], !spirv.rtarray<vector<4xf32>, stride=16> [16]), Block>, StorageBuffer>
spirv.func @native_layout(%p: !Native, %i: i32) "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%one, %i] : !Native, i32, i32 -> !spirv.ptr<vector<4xf32>, StorageBuffer>
  %1 = spirv.Load "StorageBuffer" %0 : vector<4xf32>
  spirv.Return
}

// CHECK-LABEL: @scalar_layout
// CHECK: %[[P:.*]] = llvm.getelementptr %arg0[%{{.*}}] : (!llvm.ptr, i64) -> !llvm.ptr, i8
// CHECK-NEXT: llvm.load %[[P]] {alignment = 4 : i64}
!Scalar = !spirv.ptr<!spirv.rtarray<vector<3xf32>, stride=12>, StorageBuffer>
spirv.func @scalar_layout(%p: !Scalar, %i: i32) "None" {
  %0 = spirv.AccessChain %p[%i] : !Scalar, i32 -> !spirv.ptr<vector<3xf32>, StorageBuffer>
  %1 = spirv.Load "StorageBuffer" %0 : vector<3xf32>
  spirv.Return
}

// CHECK-LABEL: @orderings
// CHECK-NEXT: llvm.atomicrmw add %arg0, %arg1 monotonic
// CHECK-NEXT: llvm.atomicrmw volatile umax %arg0, %arg1 release
// CHECK-NEXT: llvm.cmpxchg %arg0, %arg1, %{{.*}} acq_rel acquire
// CHECK: llvm.fence seq_cst
!Word = !spirv.ptr<i32, StorageBuffer>
spirv.func @orderings(%p: !Word, %x: i32) "None" {
  %0 = spirv.AtomicIAdd <Device> <None> %p, %x : !Word
  %1 = spirv.AtomicUMax <Device> <Release|Volatile> %p, %x : !Word
  %2 = spirv.AtomicCompareExchange <Device> <AcquireRelease> <Acquire> %p, %1, %x : !Word
  spirv.MemoryBarrier <Device>, <SequentiallyConsistent|UniformMemory>
  spirv.Return
}

// CHECK-LABEL: @constants() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none,
// CHECK-NEXT: llvm.mlir.constant(dense<{{\[}}[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
// CHECK-NEXT: llvm.mlir.zero : !llvm.array<1000000000 x f32>
// CHECK-NEXT: llvm.mlir.constant(dense<7> : vector<2xi32>)
spirv.func @constants() "Const" {
  %0 = spirv.Constant dense<[1, 2, 3, 4]> : tensor<4xsi32> : !spirv.array<2 x !spirv.array<2 x si32>>
  %1 = spirv.Constant #spirv.null : !spirv.array<1000000000 x f32>
  %2 = spirv.EXT.ConstantCompositeReplicate [7 : i32] : vector<2xi32>
  spirv.Return
}

// CHECK-LABEL: @structure_is_dropped
// CHECK-NEXT: llvm.cond_br %arg0 weights([3, 1]), ^bb1, ^bb2{{$}}
spirv.func @structure_is_dropped(%c: i1, %x: f32) "None" {
  spirv.BranchConditional %c [3, 1], ^then, ^merge refs[merge: ^merge]
^then:
  %0 = spirv.FMul %x, %x : f32
  spirv.Unreachable
^merge:
  spirv.Return
}
