#version 450
// Code of any size: BODY is ONE, TEN or HUNDRED stages, each with accesses, a branch and a loop.
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer In { uint table[]; };
layout(binding = 1) buffer Out { uint state[]; };
layout(push_constant) uniform Params { uint steps; } p;

#define ONE \
    x += table[i + stage++]; \
    if ((x & 4) != 0) x ^= table[x & 1023]; else x *= 3; \
    for (uint j = 0; j < p.steps; j++) x = (x ^ (x >> 7)) + table[j]; \
    state[i] += x;
#define TEN ONE ONE ONE ONE ONE ONE ONE ONE ONE ONE
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN

void main() {
    uint i = gl_GlobalInvocationID.x, x = i, stage = 0;
    BODY
}
