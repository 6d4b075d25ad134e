#version 450
// A horizontal box blur of RGBA8 pixels, with a radius chosen at run time and one flat index.
layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Src { uint src[]; };
layout(binding = 1) writeonly buffer Dst { uint dst[]; };
layout(push_constant) uniform Params { int width, height, radius; } p;

void main() {
    int i = int(gl_GlobalInvocationID.x), x = i % p.width, y = i / p.width;
    if (y >= p.height) return;
    uvec4 sum = uvec4(0);
    uint count = 0;
    for (int dx = -p.radius; dx <= p.radius; dx++) {
        if (x + dx < 0 || x + dx >= p.width) continue;
        sum += (uvec4(src[y * p.width + x + dx]) >> uvec4(0, 8, 16, 24)) & 0xFF;
        count++;
    }
    sum /= count;
    dst[i] = sum.r | sum.g << 8 | sum.b << 16 | sum.a << 24;
}
