// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Arrays far too large for registers are passed, returned and swapped by value.
//| first, second = [1, *range(5000)], [2, *range(10000, 15000)]
//| bumped = [9, *range(7), 1007, *range(8, 5000)]
//| check({0: u32(first + second + [0] * 5001)}, {0: u32(second + first + bumped)})
#version 450
layout(local_size_x = 1) in;
struct Large { uint tag; uint items[5000]; };
layout(binding = 0) buffer Data { Large first, second, result; };

Large bump(Large value, uint at) {
  value.items[at] += 1000;
  value.tag = 9;
  return value;
}

void main() {
  Large saved = first;
  first = second;
  second = saved;
  result = bump(saved, saved.tag + 6);
}
