// Pointers of every space: generic, cast, compared, selected, stored and stepped.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
constant int squares[] = {0, 1, 4, 9, 16, 25, 36, 49};
global int calls = 100;
typedef struct __attribute__((packed)) { char tag; int value; short rest; } Packed;
typedef struct { char tag; float3 vector; long wide; } Natural;
typedef struct { int *at; int count; } Slice;

__attribute__((noinline)) int space_of(int *p) {
  return !!to_global(p) + 2 * !!to_local(p) + 4 * !!to_private(p);
}

kernel void generic_pointers(global int *out, local int *shared) {
  uint i = get_local_id(0);
  int own[2] = {7, 8};
  shared[i] = 50 + i, out[i] = 90 + i;
  volatile int kind = i % 3;
  int *p = kind == 0 ? (int *)&out[i] : kind == 1 ? (int *)&shared[i] : (int *)&own[i & 1];
  *p += 1000;
  out[i] = *p * 10 + space_of(p);
  out[16 + i] = space_of(own) + 10 * space_of(shared) + 100 * (get_fence(p) == CLK_LOCAL_MEM_FENCE);
}
//| def value(i): return [(1090 + i) * 10 + 1, (1050 + i) * 10 + 2, (1007 + i % 2) * 10 + 4][i % 3]
//| spaces = [24 + 100 * (i % 3 == 1) for i in range(16)]
//| check({}, {0: i32([*map(value, range(16)), *spaces])},
//|       flags=["--entry", "generic_pointers", "--local", "16", "--arg", "1=64"])

kernel void stored_pointers(global int *a, global int *b, global int *out) {
  uint i = get_global_id(0);
  int own[3] = {1, 2, i};
  Slice slices[3] = {{a, 4}, {b + 1, 2}, {own, 3}};
  Slice chosen = slices[i % 3];
  int sum = 0;
  for (int *p = chosen.at; p != chosen.at + chosen.count; p++) sum += *p;
  global int *again = (global int *)((ulong)out + 4 * i);
  *again = sum + 1000 * (again - out) + squares[i & 7];
}
//| sums = [[100, 13, 3 + i][i % 3] + 1000 * i + (i & 7) ** 2 for i in range(20)]
//| check({0: i32([10, 20, 30, 40]), 1: i32([5, 6, 7])}, {2: i32(sums)}, "2",
//|       flags=["--entry", "stored_pointers", "--local", "10"])

kernel void layouts(global Packed *packed, constant Natural *natural, global float16 *out) {
  uint i = get_global_id(0);
  packed[i].value += packed[i].tag + packed[i].rest;
  float8 half_of = (float8)(natural[i].vector, natural[i].tag, natural[i].wide, 0, 0, 1);
  out[i] = (float16)(half_of, half_of.s76543210) * 2;
}
//| def packed(add): return b"".join(pack("<bih", i, 100 * i + add * 3 * i, 2 * i) for i in range(12))
//| natural = b"".join(pack("<b15x3f4xq8x", i, 1, 2, i, 7 * i) for i in range(12))
//| halves = [[1, 2, i, i, 7 * i, 0, 0, 1] for i in range(12)]
//| check({0: packed(0), 1: natural}, {0: packed(1), 2: f32(2 * x for h in halves for x in h + h[::-1])},
//|       flags=["--entry", "layouts", "--local", "12"])

kernel void program_variable(global int *out) { *out = atomic_inc(&calls); }
//| check({}, {0: i32([102])}, flags=["--entry", "program_variable", "--local", "1", "--repeat", "3"])

kernel void out_of_range(global int *data, global int *indices) {
  uint i = get_global_id(0);
  long far = ((global long *)indices)[i];
  data[i] += data[far] + (i < 2 ? (global int *)0 : data + 100)[i];
  ((global short *)data)[far] = 0;
}
//| far = pack("<8q", -1, 16, 1 << 31, 1 << 32, -(1 << 40), (1 << 61) - 1, (1 << 62) - 1, 1 << 60)
//| check({0: i32(range(8)), 1: far}, {0: i32(range(8))}, flags=["--entry", "out_of_range", "--local", "8"])
