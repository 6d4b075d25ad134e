#version 450
// The lower bound of each key in a sorted table.
layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Table { uint table[]; };
layout(binding = 1) readonly buffer Keys { uint keys[]; };
layout(binding = 2) writeonly buffer Places { uint places[]; };
layout(push_constant) uniform Params { uint size, n; } p;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= p.n) return;
    uint key = keys[i], low = 0, high = p.size;
    while (low < high) {
        uint middle = (low + high) / 2;
        if (table[middle] < key) low = middle + 1;
        else high = middle;
    }
    places[i] = low;
}
