// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// No operand traps, and the lanes with defined results keep them.
//| a = [7, -2**31, -7, 5, 100, -2**31, 1, 9]
//| b = [0, -1, 2, 33, -3, 1, 31, 0]
//| f = [1e30, -1e30, float("nan"), 2147483520.0, -2.0**31, -1.5, float("inf"), 0.99]
//| def wrapped_quotient(x, y): return x if y == 0 else int(x / y)
//| def clamped(x): return -2**31 if x != x else int(max(-2**31, min(x, 2147483520)))
//| out = [v for x, y, z in zip(a, b, f) for v in (wrapped_quotient(x, y), x << y % 32, clamped(z))]
//| check({0: i32(a) + i32(b) + f32(f)}, {1: u32(out)})
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { int a[8], b[8]; float f[8]; };
layout(binding = 1) buffer Out { int words[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  words[3 * i] = a[i] / b[i];
  words[3 * i + 1] = a[i] << b[i];
  words[3 * i + 2] = int(f[i]);
}
