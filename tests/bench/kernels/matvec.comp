#version 450
// y = A * x for a dense row-major matrix, one invocation a row.
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer MatA { float A[]; };
layout(binding = 1) readonly buffer X { float x[]; };
layout(binding = 2) writeonly buffer Y { float y[]; };
layout(push_constant) uniform Params { uint rows, cols; } p;

void main() {
    uint row = gl_GlobalInvocationID.x;
    if (row >= p.rows) return;
    float sum = 0.0;
    for (uint j = 0; j < p.cols; j++) sum += A[row * p.cols + j] * x[j];
    y[row] = sum;
}
