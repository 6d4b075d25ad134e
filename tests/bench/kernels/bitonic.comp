#version 450
// Sorts each run of 256 keys with a bitonic network in shared memory.
#define N 256
layout(local_size_x = N) in;

layout(binding = 0) readonly buffer Src { uint src[]; };
layout(binding = 1) writeonly buffer Dst { uint dst[]; };

shared uint keys[N];

void main() {
    uint tid = gl_LocalInvocationID.x;
    keys[tid] = src[gl_GlobalInvocationID.x];
    barrier();
    for (uint size = 2; size <= N; size <<= 1) {
        for (uint distance = size / 2; distance > 0; distance >>= 1) {
            uint other = tid ^ distance;
            if (other > tid) {
                uint a = keys[tid], b = keys[other];
                if ((a > b) == ((tid & size) == 0)) {
                    keys[tid] = b;
                    keys[other] = a;
                }
            }
            barrier();
        }
    }
    dst[gl_GlobalInvocationID.x] = keys[tid];
}
