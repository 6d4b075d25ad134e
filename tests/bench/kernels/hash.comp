#version 450
// 64 rounds of a SHA-like mix over a 16-word message schedule in a private array.
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Messages { uint messages[]; };
layout(binding = 1) writeonly buffer Digests { uvec4 digests[]; };
layout(push_constant) uniform Params { uint n; } p;

uint rotate(uint x, uint by) { return (x >> by) | (x << (32 - by)); }

void main() {
    uint id = gl_GlobalInvocationID.x;
    if (id >= p.n) return;
    uint w[16];
    for (uint i = 0; i < 16; i++) w[i] = messages[id * 16 + i];
    uvec4 s = uvec4(0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a);
    for (uint i = 0; i < 64; i++) {
        if (i >= 16) {
            uint x = w[(i - 15) & 15], y = w[(i - 2) & 15];
            w[i & 15] += (rotate(x, 7) ^ (x >> 3)) + w[(i - 7) & 15] + (rotate(y, 17) ^ (y >> 10));
        }
        uint mixed = s.w + (rotate(s.x, 6) ^ rotate(s.x, 11)) + ((s.x & s.y) ^ (~s.x & s.z)) + w[i & 15];
        s = uvec4(mixed + i * 0x9e3779b9, s.xyz);
    }
    digests[id] = s;
}
