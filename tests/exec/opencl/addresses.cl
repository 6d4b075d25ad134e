// Addresses in initializers, and variables that ask for more than the usual alignment.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
constant int primes[] = {2, 3, 5, 7, 11};
constant char *constant words[] = {"zero", "one", "three" + 2};
typedef struct { char tag; constant int *first; short count; } Span;
constant Span spans[] = {{1, primes, 2}, {2, &primes[3], 1}, {3, 0, 0}, {4, primes + 1, 4}};
global int counter;
global int *global to_counter = &counter;

kernel void initializers(global int *out) {
  uint i = get_global_id(0);
  int sum = 100 * spans[i].tag + 1000 * words[i % 3][1];
  for (int k = 0; k < spans[i].count; k++) sum += spans[i].first[k];
  atomic_inc(to_counter);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[i] = sum + 1000000 * counter;
}
//| sums = [105 + 1000 * ord("e"), 207 + 1000 * ord("n"), 300 + 1000 * ord("e"), 426 + 1000 * ord("e")]
//| check({}, {0: i32(4000000 + s for s in sums)}, flags=["--entry", "initializers", "--local", "4"])

constant char page[3] __attribute__((aligned(4096))) = {1, 2, 3};
global char line __attribute__((aligned(512)));

kernel void alignments(global int *out, local char *pad, local long16 *given) {
  uint i = get_local_id(0);
  local int tile[20] __attribute__((aligned(256)));
  local long16 wide;
  int own[5] __attribute__((aligned(1024)));
  for (int k = 0; k < 5; k++) own[k] = k * i;
  tile[i] = i, pad[0] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[2 * i] = (ulong)page % 4096 | (ulong)&line % 512 | (ulong)tile % 256 | (ulong)&wide % 128 |
               (ulong)given % 128 | (ulong)own % 1024;
  out[2 * i + 1] = own[i % 5] + tile[19 - i];
}
//| check({}, {0: i32(x for i in range(20) for x in (0, i % 5 * i + 19 - i))},
//|       flags=["--entry", "alignments", "--local", "20", "--arg", "1=3", "--arg", "2=128"])
