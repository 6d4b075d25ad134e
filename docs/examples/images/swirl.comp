#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;

void main() {
  vec2 size = imageSize(target), at = gl_GlobalInvocationID.xy + 0.5 - size / 2;
  float angle = 3 * (1 - smoothstep(0, 0.6 * size.y, length(at)));
  at = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * at;
  imageStore(target, ivec2(gl_GlobalInvocationID.xy), textureLod(source, at / size + 0.5, 0));
}
