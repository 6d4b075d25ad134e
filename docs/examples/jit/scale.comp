#version 450
layout(local_size_x_id = 0) in;
layout(set = 0, binding = 0) buffer Values { float values[]; } data;
layout(push_constant) uniform Parameters { float factor; } parameters;

void main() { data.values[gl_GlobalInvocationID.x] *= parameters.factor; }
