// Indices wrap as their types say, however the optimizer has rewritten them.
// REQUIRES: codegen, clang-15, llvm-spirv-15
// RUN: %python %S/../Inputs/check_kernel.py %s %t
kernel void indices(global long *out, long start) {
  size_t id = get_global_id(0);
  int i = id + start;
  uint u = id * 3 + start;
  out += 7 * id;
  out[0] = i, out[1] = (int)(i + 5u), out[2] = (int)(4u * i | 3), out[3] = u;
  out[4] = (u << 3) + 5, out[5] = (id * 6 + (uint)start) | 3, out[6] = (id - 7) & 0xfffffff0;
}
//| def signed(x): return (x + 2**31) % 2**32 - 2**31
//| for start in 0, 2**31 - 9, 2**32 - 9, 2**40 + 2**29 - 3:
//|     out = []
//|     for n in range(32):
//|         i, u = n + start, (3 * n + start) % 2**32
//|         out += [signed(i), signed(i + 5), signed(4 * i | 3), u, (8 * u + 5) % 2**32,
//|                 6 * n + start % 2**32 | 3, n - 7 & 0xfffffff0]
//|     check({}, {0: u64(out)}, "2", u64([start]), ["--local", "16"])
