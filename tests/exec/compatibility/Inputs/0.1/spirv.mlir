module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniform, GroupNonUniformArithmetic], []> {
    spirv.Declaration Source(#spirv.source_language<GLSL>, 450)
    spirv.Declaration SourceExtension("GL_KHR_shader_subgroup_arithmetic")
    spirv.Declaration SourceExtension("GL_KHR_shader_subgroup_basic")
    spirv.GlobalVariable @spirv_var_12 bind(0, 0) : !spirv.ptr<!spirv.struct<Terms, ("terms": !spirv.rtarray<i32, stride=4> [0, NonWritable]), Block>, StorageBuffer>
    spirv.GlobalVariable @gl_GlobalInvocationID built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.GlobalVariable @spirv_var_33 bind(0, 1) : !spirv.ptr<!spirv.struct<Total, ("total": i32 [0]), Block>, StorageBuffer>
    spirv.GlobalConstant @spirv_const_39 = dense<[32, 1, 1]> : vector<3xi32> {built_in = "WorkgroupSize"}
    spirv.func @main() "None" {
      %gl_GlobalInvocationID_addr = spirv.mlir.addressof @gl_GlobalInvocationID : !spirv.ptr<vector<3xi32>, Input>
      %cst0_i32 = spirv.Constant 0 : i32
      %spirv_var_12_addr = spirv.mlir.addressof @spirv_var_12 : !spirv.ptr<!spirv.struct<Terms, ("terms": !spirv.rtarray<i32, stride=4> [0, NonWritable]), Block>, StorageBuffer>
      %cst0_si32 = spirv.Constant 0 : si32
      %spirv_var_33_addr = spirv.mlir.addressof @spirv_var_33 : !spirv.ptr<!spirv.struct<Total, ("total": i32 [0]), Block>, StorageBuffer>
      %0 = spirv.Variable {debug_name = "sum"} : !spirv.ptr<i32, Function>
      %1 = spirv.AccessChain %gl_GlobalInvocationID_addr[%cst0_i32] : !spirv.ptr<vector<3xi32>, Input>, i32 -> !spirv.ptr<i32, Input>
      %2 = spirv.Load "Input" %1 : i32
      %3 = spirv.AccessChain %spirv_var_12_addr[%cst0_si32, %2] : !spirv.ptr<!spirv.struct<Terms, ("terms": !spirv.rtarray<i32, stride=4> [0, NonWritable]), Block>, StorageBuffer>, si32, i32 -> !spirv.ptr<i32, StorageBuffer>
      %4 = spirv.Load "StorageBuffer" %3 : i32
      %5 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %4 : i32 -> i32
      spirv.Store "Function" %0, %5 : i32
      %6 = spirv.GroupNonUniformElect <Subgroup> : i1
      spirv.BranchConditional %6, ^bb1, ^bb2 refs[merge: ^bb2]
    ^bb1:  // pred: ^bb0
      %7 = spirv.AccessChain %spirv_var_33_addr[%cst0_si32] : !spirv.ptr<!spirv.struct<Total, ("total": i32 [0]), Block>, StorageBuffer>, si32 -> !spirv.ptr<i32, StorageBuffer>
      %8 = spirv.Load "Function" %0 : i32
      %9 = spirv.AtomicIAdd <Device> <None> %7, %8 : !spirv.ptr<i32, StorageBuffer>
      spirv.Branch ^bb2
    ^bb2:  // 2 preds: ^bb0, ^bb1
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main, @gl_GlobalInvocationID
    spirv.ExecutionMode @main "LocalSize", 32, 1, 1
  }
}
