// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A choice between indices follows the loop that compared them with a limit.
//| a = [2] + [7 * i % 41 for i in range(1, 40)]
//| out = [sum(a[x if x < a[j + 1] else 0] for j in range(x + 1)) + a[x + 1] for x in range(32)]
//| for lanes in "8", "32": check({0: u32(a)}, {1: u32(out)}, flags=["--lanes", lanes])
#version 450
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer In { uint a[]; };
layout(binding = 1) buffer Out { uint results[]; };

void main() {
  uint x = gl_GlobalInvocationID.x, sum = 0, limit;
  for (uint j = 0;; j++) {
    bool is_inside;
    uint k = 0;
    do {
      limit = a[j + k];
      is_inside = x < limit;
    } while (++k < a[0]);
    sum += a[is_inside ? x : 0];
    if (j == x) break;
  }
  results[x] = sum + limit;
}
