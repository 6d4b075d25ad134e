// Each workgroup adds up its part of `in`, and scales the sum.
kernel void sums(global const float *in, global float *out, local float *tile, float scale) {
  size_t i = get_local_id(0);
  tile[i] = in[get_global_id(0)];
  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step) tile[i] += tile[i + step];
  }
  if (i == 0) out[get_group_id(0)] = tile[0] * scale;
}
