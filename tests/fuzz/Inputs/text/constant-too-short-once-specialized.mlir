spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []> {
  spirv.SpecConstant @n spec_id(7) = 4 : i32
  spirv.GlobalConstant @c = [1 : i32] : !spirv.array<@n x i32>
}
