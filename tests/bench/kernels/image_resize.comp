#version 450
// Resizes a picture through a bilinear sampler.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(push_constant) uniform Params { vec2 step; } p;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, imageSize(target)))) return;
    imageStore(target, at, textureLod(source, (vec2(at) + 0.5) * p.step, 0));
}
