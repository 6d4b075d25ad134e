spirv.module Logical GLSL450 {
^bb0(%x: i32):
}
