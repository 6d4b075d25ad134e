#version 450
// The first `busy` workgroups take `steps` steps each, and the others none.
layout(local_size_x = 64) in;

layout(binding = 0) buffer Out { uint state[]; };
layout(push_constant) uniform Params { uint busy; uint steps; } p;

void main() {
    uint x = gl_GlobalInvocationID.x;
    uint steps = gl_WorkGroupID.x < p.busy ? p.steps : 0;
    for (uint i = 0; i < steps; i++)
        x = (x ^ (x >> 15)) * 2246822519u + i;
    state[gl_GlobalInvocationID.x] = x;
}
