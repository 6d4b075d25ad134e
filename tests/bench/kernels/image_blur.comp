#version 450
// One pass of a separable Gaussian blur of nine taps, in a direction that is chosen at run time.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(push_constant) uniform Params { ivec2 direction; } p;

const float weights[5] = {0.227027, 0.194595, 0.121622, 0.054054, 0.016216};

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = imageSize(source);
    if (at.x >= size.x || at.y >= size.y) return;
    vec4 sum = vec4(0);
    for (int i = -4; i <= 4; i++)
        sum += weights[abs(i)] * imageLoad(source, clamp(at + i * p.direction, ivec2(0), size - 1));
    imageStore(target, at, sum);
}
