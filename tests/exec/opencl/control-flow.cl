// Control flow without merge instructions.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
kernel void tangled(global int *out) {
  int i = get_global_id(0), sum = 0;
  for (int a = 0; a < i % 7; a++) {
    for (int b = 0;; b++) {
      if (a * b == 6) goto done;
      if (b > i % 5) break;
      if ((a + b + i) % 4 == 0) goto next;
      volatile int kind = (a + b) % 5;
      switch (kind) {
      case 0: sum += 1;
      case 1: sum += 10; break;
      case 2: continue;
      default: if (i == 33) return;
      }
      sum += 100;
    }
    sum += 1000;
  next:;
  }
  sum = -sum;
done:
  out[i] = sum;
}
//| def tangled(i):
//|     total = 0
//|     for a in range(i % 7):
//|         for b in range(99):
//|             if a * b == 6: return total
//|             if b > i % 5: total += 1000; break
//|             if (a + b + i) % 4 == 0: break
//|             if (a + b) % 5 >= 3 and i == 33: return 0
//|             total += [111, 110, 0, 100, 100][(a + b) % 5]
//|     return -total
//| check({}, {0: i32(map(tangled, range(192)))}, "3", flags=["--entry", "tangled", "--local", "64"])

kernel void barriers_in_loops(global int *data, local int *tile, int rounds) {
  uint i = get_local_id(0), size = get_local_size(0);
  int x = data[get_global_id(0)];
  for (int round = 0; round < rounds + get_group_id(0); round++) {
    tile[i] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < i % 3; k++) x += tile[(i + k + 1) % size];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (round == 3) break;
  }
  data[get_global_id(0)] = x;
}
//| out = []
//| for group in range(4):
//|     x = list(range(20 * group, 20 * group + 20))
//|     for _ in range(min(2 + group, 4)):
//|         x = [x[i] + sum(x[(i + k + 1) % 20] for k in range(i % 3)) for i in range(20)]
//|     out += x
//| check({0: i32(range(80))}, {0: i32(out)}, "4", i32([2]),
//|       ["--entry", "barriers_in_loops", "--local", "20", "--arg", "1=local:80"])

// llvm-spirv-15 repeats and misplaces the OpLoopMerge of such a loop.
kernel void hinted(global int *data, int rounds) {
  int i = get_global_id(0), sums[8] = {0};
  for (int k = 0; k < rounds; k++) {
#pragma unroll 1
    for (int j = 0; j < 8; j++) sums[j] += data[16 + i + j] * k;
    if (k == i) break;
  }
#pragma unroll 2
  for (int j = 0; j < i % 9; j++) data[i] += sums[j];
}
//| sums = [i + sum(16 + i + j for j in range(i % 9)) * sum(range(min(i + 1, 5))) for i in range(16)]
//| check({0: i32(range(40))}, {0: i32([*sums, *range(16, 40)])}, "1", i32([5]),
//|       ["--entry", "hinted", "--local", "16"])
