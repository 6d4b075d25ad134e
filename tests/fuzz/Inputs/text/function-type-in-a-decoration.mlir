spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @v {decorations = [#spirv.decoration<UniformId=(() -> ())>]} : !spirv.ptr<i32, Private>
}
