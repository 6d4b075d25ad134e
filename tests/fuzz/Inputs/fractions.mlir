spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Float64, Linkage], []> {
  spirv.SpecConstant @scale spec_id(0) = 1.5 : f32
  spirv.func @scaled() -> f32 "None" {
    %0 = spirv.mlir.referenceof @scale : f32
    %1 = spirv.Constant 3.5 : f32
    %2 = spirv.FMul %0, %1 : f32
    spirv.ReturnValue %2 : f32
  }
  spirv.func @pair() -> vector<2xf64> "None" {
    %0 = spirv.Constant dense<[0.1234567890123, 1.5e-300]> : vector<2xf64>
    spirv.ReturnValue %0 : vector<2xf64>
  }
}
