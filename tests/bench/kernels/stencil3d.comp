#version 450
// One step of 7-point heat diffusion; the border keeps its value.
layout(local_size_x = 32, local_size_y = 4, local_size_z = 2) in;

layout(binding = 0) readonly buffer Src { float src[]; };
layout(binding = 1) writeonly buffer Dst { float dst[]; };
layout(push_constant) uniform Params { uint nx, ny, nz; float rate; } p;

void main() {
    uvec3 at = gl_GlobalInvocationID;
    if (at.x >= p.nx || at.y >= p.ny || at.z >= p.nz) return;
    uint i = (at.z * p.ny + at.y) * p.nx + at.x, plane = p.nx * p.ny;
    float value = src[i];
    if (at.x > 0 && at.x < p.nx - 1 && at.y > 0 && at.y < p.ny - 1 && at.z > 0 && at.z < p.nz - 1)
        value += p.rate * (src[i - 1] + src[i + 1] + src[i - p.nx] + src[i + p.nx] + src[i - plane] +
                           src[i + plane] - 6.0 * value);
    dst[i] = value;
}
