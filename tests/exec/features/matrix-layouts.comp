// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// RowMajor and MatrixStride follow pointers into arrays of matrices, columns and components.
//| def element(n, column, row): return 100 * n + 10 * column + row
//| def laid_out(n): return [element(n, c, r) if c < 2 else -1 for r in range(3) for c in range(4)]
//| packed = [element(i % 2, c, r) for i in range(6) for c in range(2) for r in range(3)]
//| picked = [v for i in range(6) for v in
//|           [element(1, i % 2, r) for r in range(3)] + [element(i % 2, i // 3, i % 3)]]
//| turned = [element(i % 2, c, r) for i in range(6) for r in range(3) for c in range(2)]
//| check({0: f32([-1] * 4 + laid_out(0) + laid_out(1))},
//|       {1: f32(packed), 2: f32(picked), 3: f32(turned)})
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 6) in;
layout(binding = 0, std140, row_major) uniform In { float pad; mat2x3 source[2]; };
layout(binding = 1, scalar) buffer Packed { mat2x3 whole[]; };
layout(binding = 2) buffer Picked { vec4 picked[]; };
layout(binding = 3, scalar, row_major) buffer Turned { mat2x3 turned[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  whole[i] = source[i % 2];
  picked[i] = vec4(source[1][i % 2], source[i % 2][i / 3][i % 3]);
  for (int column = 0; column < 2; column++) turned[i][column] = source[i % 2][column];
}
