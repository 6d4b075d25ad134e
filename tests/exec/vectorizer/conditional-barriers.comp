// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Memory decides which barriers are reached and how often, so each gang keeps its own place. Loops
// that no gang enters are skipped, and the last sixteen invocations have left before any barrier.
//| for plan in [0, 0, 0], [2, 0, 1], [0, 3, 1], [3, 2, 0]:
//|     x = list(range(48))
//|     def rotate(x, by): return [v + x[(i + by) % 48] for i, v in enumerate(x)]
//|     for outer in range(plan[0]):
//|         x = rotate(x, 1)
//|         for inner in range(plan[1]):
//|             x = rotate(x, 7 + outer)
//|     x = rotate(x, 20) if plan[2] else x
//|     for lanes in "1", "8", "16":
//|         check({0: u32(plan + [0] * 48)}, {0: u32(plan + x)}, flags=["--lanes", lanes])
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint plan[3], result[]; };
shared uint cells[48];

uint rotate(uint x, uint by) {
  cells[gl_LocalInvocationIndex] = x;
  barrier();
  x += cells[(gl_LocalInvocationIndex + by) % 48];
  barrier();
  return x;
}

void main() {
  uint x = gl_LocalInvocationIndex;
  if (x >= 48) return;
  for (uint outer = 0; outer < plan[0]; outer++) {
    x = rotate(x, 1);
    for (uint inner = 0; inner < plan[1]; inner++) x = rotate(x, 7 + outer);
  }
  if (plan[2] != 0) x = rotate(x, 20);
  result[gl_LocalInvocationIndex] = x;
}
