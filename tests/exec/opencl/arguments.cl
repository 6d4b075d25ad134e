// Arguments by value, and the copies and fills that come with structs and arrays.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
typedef struct { int count; float weights[40]; } Filter;
typedef struct { int values[100]; } Large;

__attribute__((noinline)) float weigh(Filter filter, uint i) { return filter.weights[i % 40]; }
__attribute__((noinline)) float spoil(Filter filter, uint i) {
  filter.weights[i % 40] = -1;
  return filter.weights[0];
}

kernel void values(char c, global float *out, double d, short2 s, Filter filter, float4 v) {
  uint i = get_global_id(0);
  out[i] = spoil(filter, i) + weigh(filter, i) + filter.count + c + d + s.y + v.z;
}
//| weights = [10 + i for i in range(40)]
//| pushed = pack("<b7xd2hi40f8x4f", 1, 2, 0, 3, 4, *weights, 0, 0, 5, 0)
//| sums = f32((10 if i % 40 else -1) + weights[i % 40] + 15 for i in range(48))
//| check({}, {1: sums}, "3", pushed, ["--entry", "values", "--local", "16"])
//| check({4: pack("<i40f", 4, *weights)}, {1: sums}, "3", flags=["--entry", "values", "--local", "16",
//|       "--arg", "0=1", "--arg", "2=2", "--arg", "3=0,3", "--arg", "5=0,0,5,0"])

kernel void changed(global float *out, Filter filter) {
  uint i = get_global_id(0);
  filter.weights[i] += 100;
  out[i] = filter.weights[i] + filter.weights[i + 1];
}
//| check({}, {0: f32(121 + 2 * i for i in range(16))}, "1", pack("<i40f", 0, *weights),
//|       ["--entry", "changed", "--local", "16"])

kernel void copies(global Large *large, global uchar *bytes) {
  uint i = get_global_id(0);
  Large own = large[i];
  int zeros[70] = {0};
  own.values[i] += zeros[i] + 1000;
  zeros[i + 1] = 5;
  own.values[0] += zeros[3];
  large[i] = own;
  __builtin_memcpy(bytes + 16 * i, bytes + 160, i);
}
//| large = [100 * i + k + 1000 * (k == i) + 5 * (k == 0 and i == 2) for i in range(10) for k in range(100)]
//| copied = [160 + k if k < i else 16 * i + k for i in range(10) for k in range(16)]
//| check({0: i32(range(1000)), 1: u8(range(176))}, {0: i32(large), 1: u8([*copied, *range(160, 176)])},
//|       flags=["--entry", "copies", "--local", "10"])
