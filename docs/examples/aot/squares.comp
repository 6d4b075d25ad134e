#version 450
layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Squares { uint squares[]; };

void main() { squares[gl_GlobalInvocationID.x] = gl_GlobalInvocationID.x * gl_GlobalInvocationID.x; }
