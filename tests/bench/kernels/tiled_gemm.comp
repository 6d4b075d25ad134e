#version 450
// C = A * B with 64x64 tiles in shared memory, and 4x4 results in each invocation's registers.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) readonly buffer MatA { float A[]; };
layout(binding = 1) readonly buffer MatB { float B[]; };
layout(binding = 2) writeonly buffer MatC { float C[]; };
layout(push_constant) uniform Params { uint N, K; } p;

shared float As[16][64];
shared float Bs[16][64];

void main() {
    uint tx = gl_LocalInvocationID.x, ty = gl_LocalInvocationID.y, tid = gl_LocalInvocationIndex;
    uint top = gl_WorkGroupID.y * 64, left = gl_WorkGroupID.x * 64;
    float sums[4][4];
    for (uint i = 0; i < 4; i++)
        for (uint j = 0; j < 4; j++) sums[i][j] = 0.0;

    for (uint t = 0; t < p.K; t += 16) {
        for (uint e = tid; e < 1024; e += 256) {
            As[e % 16][e / 16] = A[(top + e / 16) * p.K + t + e % 16];
            Bs[e / 64][e % 64] = B[(t + e / 64) * p.N + left + e % 64];
        }
        barrier();
        for (uint k = 0; k < 16; k++) {
            float a[4], b[4];
            for (uint i = 0; i < 4; i++) a[i] = As[k][ty * 4 + i];
            for (uint j = 0; j < 4; j++) b[j] = Bs[k][tx * 4 + j];
            for (uint i = 0; i < 4; i++)
                for (uint j = 0; j < 4; j++) sums[i][j] += a[i] * b[j];
        }
        barrier();
    }
    for (uint i = 0; i < 4; i++)
        for (uint j = 0; j < 4; j++) C[(top + ty * 4 + i) * p.N + left + tx * 4 + j] = sums[i][j];
}
