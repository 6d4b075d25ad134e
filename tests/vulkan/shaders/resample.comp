// Samples between the texels of a row, once with each kind of sampler, and adds from a texel buffer.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform writeonly image2D target;
layout(binding = 1) uniform sampler2D combined;
layout(binding = 2) uniform texture2D separate;
layout(binding = 3) uniform sampler filtering;
layout(binding = 4) uniform samplerBuffer terms;

void main() {
  int i = int(gl_GlobalInvocationID.x);
  vec2 place = vec2((i + 0.75) / 4, 0.5);
  imageStore(target, ivec2(i, 0), textureLod(combined, place, 0) + texelFetch(terms, i));
  imageStore(target, ivec2(i, 1), textureLod(sampler2D(separate, filtering), place, 0));
}
