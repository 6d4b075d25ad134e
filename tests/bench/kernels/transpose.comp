#version 450
// Matrix transposition through a padded tile in shared memory.
layout(local_size_x = 32, local_size_y = 8) in;

layout(binding = 0) readonly buffer Src { float src[]; };
layout(binding = 1) writeonly buffer Dst { float dst[]; };
layout(push_constant) uniform Params { uint width, height; } p;

shared float tile[32][33];

void main() {
    uvec2 local = gl_LocalInvocationID.xy, from = gl_WorkGroupID.xy * 32 + local;
    for (uint j = 0; j < 32; j += 8)
        if (from.x < p.width && from.y + j < p.height)
            tile[local.y + j][local.x] = src[(from.y + j) * p.width + from.x];
    barrier();
    uvec2 to = gl_WorkGroupID.yx * 32 + local;
    for (uint j = 0; j < 32; j += 8)
        if (to.x < p.height && to.y + j < p.width)
            dst[(to.y + j) * p.height + to.x] = tile[local.x][local.y + j];
}
