#version 450
// Converts RGB to YCbCr of limited range, with the weights of red and blue as parameters.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(push_constant) uniform Params { float kr, kb; } p;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, imageSize(target)))) return;
    vec4 pixel = imageLoad(source, at);
    float y = dot(pixel.rgb, vec3(p.kr, 1 - p.kr - p.kb, p.kb));
    vec2 chroma = (pixel.br - y) * (0.5 / (1 - vec2(p.kb, p.kr)));
    imageStore(target, at, vec4((16 + 219 * y) / 255, (128 + 224 * chroma) / 255, pixel.a));
}
