// hash64.comp
#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { uint64_t data[]; };

uint64_t mix(uint64_t x) { return (x ^ 0x9e3779b97f4a7c15ul) * 0xbf58476d1ce4e5b9ul + x; }

void main() { data[gl_GlobalInvocationID.x] = mix(data[gl_GlobalInvocationID.x]); }
