#version 450
// One buffer, seen both as floats and as vectors. Each invocation adds up one vector, and scales the
// sum by the buffer's second float.
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer Floats { float floats[]; };
layout(binding = 0) readonly buffer Rows { vec4 rows[]; };
layout(binding = 1) buffer Sums { float sums[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  sums[i] = dot(rows[i], vec4(1)) * floats[1];
}
