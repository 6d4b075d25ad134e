#version 450
// A radix-2 FFT of 512 complex numbers for each workgroup, in shared memory.
#define LOG_N 9
#define N (1 << LOG_N)
layout(local_size_x = N / 2) in;

layout(binding = 0) readonly buffer Src { vec2 src[]; };
layout(binding = 1) writeonly buffer Dst { vec2 dst[]; };

shared vec2 points[N];

void main() {
    uint tid = gl_LocalInvocationID.x, base = gl_WorkGroupID.x * N;
    for (uint i = tid; i < N; i += N / 2) points[bitfieldReverse(i) >> (32 - LOG_N)] = src[base + i];
    barrier();
    for (uint span = 1; span < N; span <<= 1) {
        uint k = tid & (span - 1), low = 2 * (tid - k) + k;
        float angle = -3.14159265 * float(k) / float(span);
        vec2 w = vec2(cos(angle), sin(angle)), a = points[low], b = points[low + span];
        b = vec2(b.x * w.x - b.y * w.y, b.x * w.y + b.y * w.x);
        points[low] = a + b;
        points[low + span] = a - b;
        barrier();
    }
    for (uint i = tid; i < N; i += N / 2) dst[base + i] = points[i];
}
