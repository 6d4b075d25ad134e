spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.GlobalVariable @data bind(0, 2) {decorations = [#spirv.decoration<Binding=0>]} : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>
}
