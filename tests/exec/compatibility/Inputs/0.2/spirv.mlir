module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
    spirv.Declaration Source(#spirv.source_language<GLSL>, 450)
    spirv.GlobalVariable @gl_GlobalInvocationID built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.GlobalVariable @picture bind(0, 0) : !spirv.ptr<!spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, UniformConstant>
    spirv.GlobalConstant @spirv_const_31 = dense<[1, 2, 1]> : vector<3xi32> {built_in = "WorkgroupSize"}
    spirv.func @main() "None" {
      %gl_GlobalInvocationID_addr = spirv.mlir.addressof @gl_GlobalInvocationID : !spirv.ptr<vector<3xi32>, Input>
      %picture_addr = spirv.mlir.addressof @picture : !spirv.ptr<!spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, UniformConstant>
      %cst2_i32 = spirv.Constant 2 : i32
      %0 = spirv.Variable {debug_name = "at"} : !spirv.ptr<vector<2xsi32>, Function>
      %1 = spirv.Load "Input" %gl_GlobalInvocationID_addr : vector<3xi32>
      %2 = spirv.VectorShuffle [0 : i32, 1 : i32] %1, %1 : vector<3xi32>, vector<3xi32> -> vector<2xi32>
      %3 = spirv.Bitcast %2 : vector<2xi32> to vector<2xsi32>
      spirv.Store "Function" %0, %3 : vector<2xsi32>
      %4 = spirv.Load "UniformConstant" %picture_addr : !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
      %5 = spirv.Load "Function" %0 : vector<2xsi32>
      %6 = spirv.Load "UniformConstant" %picture_addr : !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
      %7 = spirv.Load "Function" %0 : vector<2xsi32>
      %8 = spirv.ImageRead %6, %7 : !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, vector<2xsi32> -> vector<4xi32>
      %9 = spirv.CompositeConstruct %cst2_i32, %cst2_i32, %cst2_i32, %cst2_i32 : (i32, i32, i32, i32) -> vector<4xi32>
      %10 = spirv.IMul %9, %8 : vector<4xi32>
      spirv.ImageWrite %4, %5, %10 : !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>, vector<2xsi32>, vector<4xi32>
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main, @gl_GlobalInvocationID
    spirv.ExecutionMode @main "LocalSize", 1, 2, 1
  }
}
