// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Constant tables, variables that only look like them, and copies of large arrays between layouts.
//| primes = [2, 3, 5, 7, 11, 13]
//| out = [v for i in range(8) for v in
//|        [primes[i % 6], 99 if i == 2 else i % 3 + 1, i % 3 == 1, 1000 + (1 if i else -1000) + 7 * i,
//|         sum(1000 + n + (n == 0) for n in range(i))]]
//| source = [v for n in range(1000) for v in (1000 + n, 0, 0, 0)]
//| check({0: u32(source)}, {1: u32(out), 2: u32(range(1000, 2000))})
#version 450
layout(local_size_x = 8) in;
struct Large { uint items[1000]; };
layout(binding = 0, std140) buffer In { Large source; };
layout(binding = 1) buffer Out { uint words[]; };
layout(binding = 2, std430) buffer Copy { Large copy; };

const uint primes[6] = {2, 3, 5, 7, 11, 13};
bool flags[3] = {false, true, false};

void main() {
  uint i = gl_LocalInvocationIndex;
  uint changed[3] = {1, 2, 3};
  if (i == 2) changed[i % 3] = 99;
  Large own = source;
  own.items[0] = 0;
  words[5 * i] = primes[i % 6];
  words[5 * i + 1] = changed[i % 3];
  words[5 * i + 2] = uint(flags[i % 3]);
  words[5 * i + 3] = own.items[7 * i] + uint(i > 0);
  for (uint n = 0; n < i; n++) {
    own = source;
    own.items[0]++;
    words[5 * i + 4] += own.items[n];
  }
  if (i == 5) copy = source;
}
