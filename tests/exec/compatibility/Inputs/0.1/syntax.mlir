module {
  spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel, Int8], [SPV_KHR_untyped, "odd name"]> {
    spirv.Declaration Source(2, 450, #spirv.string<"a.comp">)
    spirv.Declaration @first = ExtInst("NonSemantic.Shader.DebugInfo.100", 2, @second, 32 : i32, f32, @types) : none
    spirv.Declaration @second = ExtInst("NonSemantic.Shader.DebugInfo.100", 0) : none
    spirv.Declaration @sampler = ConstantSampler(1, 0, 1) : !spirv.type<Sampler>
    spirv.SpecConstant @n spec_id(4294967295) = -4 : si32 {debug_name = "two words"}
    spirv.SpecConstantOp @twice = IMul(@n, -2 : si32) : si32
    spirv.SpecConstantComposite @mixed (@n, #spirv.typed<#spirv.null : si32>, 7 : si32) : vector<3xsi32>
    spirv.SpecConstantOp @part = CompositeExtract(@mixed, 2) : si32
    spirv.GlobalConstant @size = dense<[8, 1, 1]> : vector<3xi32> {built_in = "WorkgroupSize"}
    spirv.GlobalVariable @nan initializer(0x7FC00001 : f32) {decorations = [#spirv.decoration<AlignmentId=@n>, #spirv.decoration<MergeINTEL=("a", "b")>, #spirv.decoration<Name="other">]} : !spirv.ptr<f32, Private>
    spirv.func @types(!spirv.array<4 : si32 x f32, stride=16, distinct 1>, !spirv.array<@twice x i8>, !spirv.ptr<f32, CrossWorkgroup, stride=4, Restrict>, !spirv.type<Pipe(0)>, !spirv.type<Opaque("file")>, !spirv.image<none, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown access=ReadOnly>, !spirv.coopmatrix<@n x 8 x f16, Subgroup : si32, MatrixAcc>) "None"
    spirv.func @structs(!spirv.struct<S, ("x": f32 [0, BuiltIn=0], i32 [Flat]), Block>, !spirv.struct<S distinct 1, (i8)>, !spirv.struct<"" distinct 2, (!spirv.ptr<!spirv.struct<"a b", (!spirv.struct<"" distinct 2>)>, Generic>)>) "None"
    spirv.func @instructions(%arg0: i32 {spirv.name = "a"}, %arg1: si32, %arg2: !spirv.ptr<si32, Generic, stride=4>, %arg3: i1) "None" {
      %0 = spirv.IAdd %arg0, %arg1 : (i32, si32) -> i32
      %1 = spirv.SLessThan %arg0, %arg1 : (i32, si32) -> i1 {relaxed_precision}
      %2 = spirv.BitCount %arg0 : (i32) -> i8
      %3 = spirv.Load "Generic" %arg2 ["MakePointerVisible|NonPrivatePointer"] {memory_ids = [#spirv.scope<Device : si32>]} : (!spirv.ptr<si32, Generic, stride=4>) -> si32
      %4 = spirv.AtomicIAdd <@n> <Acquire|Release : si32> %arg2, %arg1 : !spirv.ptr<si32, Generic, stride=4>
      %5 = spirv.AtomicLoad %arg2 {memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>} : (!spirv.ptr<si32, Generic, stride=4>) -> si32
      %6 = spirv.RawInstruction <AtomicLoad>(%arg2, %arg0, %arg0) : (!spirv.ptr<si32, Generic, stride=4>, i32, i32) -> si32
      %7 = spirv.mlir.operand #spirv.string<"%d">
      spirv.ExtInst "NonSemantic.DebugPrintf" 1(%7, %arg0) : (none, i32) -> ()
      %cst = spirv.Constant #spirv.null : !spirv.ptr<f32, Generic>
      %cst_0 = spirv.Constant [#spirv.undef, #spirv.replicate<1 : i32>] : !spirv.struct<(f32, vector<2xi32>)>
      %8 = spirv.mlir.referenceof @size : vector<3xi32>
      spirv.Branch ^bb1
    ^bb1:  // 2 preds: ^bb0, ^bb1
      spirv.BranchConditional %arg3, ^bb1, ^bb2 refs[merge: ^bb2, continue: ^bb1] {loop_control = #spirv.loop_control<DependencyLength>, loop_parameters = [3 : i32]}
    ^bb2:  // pred: ^bb1
      spirv.TerminateInvocation
    }
    spirv.EntryPoint "Kernel" @instructions {name = "main"}
    spirv.ExecutionModeId @instructions "LocalSizeId", @n, 1 : i32, 1 : i32
  }
}
