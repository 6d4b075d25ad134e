// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Scalars decide whether any or every lane passes a bound, even in a row that wraps around. A store
// to one address shows a branch that ran with no lane, and a store for each lane one that ran with all.
//| signed = lambda x: x - (x >> 31 << 32)
//| near = [0, 1, 8, 13, 31, 2**31 - 9, 2**31 - 1, 2**31, 2**32 - 13, 2**32 - 1]
//| cases = [(start, bound) for start in near for bound in near]
//| def tests(x, y, start, n):
//|   i, j, row = (start + x) % 2**32, (start - x // 2) % 2**32, (start + y) % 2**32
//|   return [i < n, i >= n, n < i, j <= n, signed(i) < signed(n), signed(j) > signed(n), i == n, j != n,
//|           4 * x < n, 4 * x == n, row < n, row == n, i < n and row >= n, i >= n or not row < n,
//|           start < n and i > n]
//| each, some, sums = [], [], []
//| for start, n in cases:
//|   passed = [tests(x, y, start, n) for y in range(4) for x in range(16)]
//|   for lanes in zip(*passed):
//|     each += lanes
//|     some.append(any(lanes))
//|   for x in list(range(16)) * 4:
//|     steps = range((start + x) % 2**32, n % 100, 16)
//|     sums += [sum(steps), (start + x + 16 * len(steps)) % 2**32]
//| for lanes in "8", "32", "64":
//|   check({0: u32(value for case in cases for value in case)}, {1: u32(each), 2: u32(some), 3: u32(sums)},
//|         groups=str(len(cases)), flags=["--lanes", lanes])
#version 450
layout(local_size_x = 16, local_size_y = 4) in;
layout(binding = 0) readonly buffer Cases { uvec2 cases[]; };
layout(binding = 1) writeonly buffer Each { uint each[][64]; };
layout(binding = 2) writeonly buffer Some { uint some[]; };
layout(binding = 3) writeonly buffer Sums { uvec2 sums[][64]; };

uint test = 15 * gl_WorkGroupID.x;

void note(bool holds) {
  if (holds) each[test][gl_LocalInvocationIndex] = some[test] = 1;
  test++;
}

void main() {
  uint x = gl_LocalInvocationID.x, start = cases[gl_WorkGroupID.x].x, n = cases[gl_WorkGroupID.x].y;
  uint i = start + x, j = start - x / 2, row = start + gl_LocalInvocationID.y;
  note(i < n), note(i >= n), note(n < i), note(j <= n), note(int(i) < int(n)), note(int(j) > int(n));
  note(i == n), note(j != n), note(4 * x < n), note(4 * x == n), note(row < n), note(row == n);
  note(i < n && row >= n), note(i >= n || !(row < n)), note(start < n && i > n);

  uint sum = 0;
  for (; i < n % 100; i += 16) sum += i;
  sums[gl_WorkGroupID.x][gl_LocalInvocationIndex] = uvec2(sum, i);
}
