// Every operation on one type of image, for compare-images. TYPE is a weir_image_type, and SUFFIX its
// name in GLSL. INTEGER, SHADOW, STORAGE, MULTISAMPLED and FETCH_ONLY may be defined too.
#version 460
#extension GL_EXT_shader_image_load_formatted : require
layout(local_size_x = 16, local_size_y = 4) in;

struct Case { vec4 coordinate, dx, dy; ivec4 texel, offset; float lod, reference; uvec4 results[7]; };
layout(binding = 0) buffer Cases { Case cases[]; };

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#ifdef INTEGER
#define TYPED(name) JOIN(JOIN(u, name), SUFFIX)
#define BITS(x) (x)
#define VALUE(bits) (bits)
#else
#define TYPED(name) JOIN(name, SUFFIX)
#define BITS(x) floatBitsToUint(vec4(x))
#define VALUE(bits) uintBitsToFloat(bits)
#endif

// The axes of a layer; those and the layer; and those of an integer coordinate.
#if TYPE == 0 || TYPE == 7
#define AXES x
#define PLACE x
#define TEXEL x
#elif TYPE == 1
#define AXES xy
#define PLACE xy
#define TEXEL xy
#elif TYPE == 2 || TYPE == 3
#define AXES xyz
#define PLACE xyz
#define TEXEL xyz
#elif TYPE == 4
#define AXES x
#define PLACE xw
#define TEXEL xz
#elif TYPE == 5
#define AXES xy
#define PLACE xyw
#define TEXEL xyz
#else
#define AXES xyz
#define PLACE xyzw
#define TEXEL xyz
#endif
#define IS_CUBE (TYPE == 3 || TYPE == 6)
#define OFFSET ivec3(-8, 1, 7).AXES
#ifdef MULTISAMPLED
#define WITH_SAMPLE(place, number) place, number
#else
#define WITH_SAMPLE(place, number) place
#endif

#ifdef STORAGE
layout(binding = 1) uniform TYPED(image) source;
layout(binding = 2) uniform TYPED(image) target;
#else
layout(binding = 1) uniform TYPED(sampler) source;
#endif

void main() {
  ivec2 id = ivec2(gl_GlobalInvocationID.xy);
#define c cases[id.y * 16 + id.x]
#if defined(STORAGE)
  c.results[0] = BITS(imageLoad(source, WITH_SAMPLE(c.texel.TEXEL, c.texel.w)));
  ivec3 mine = ivec3(id - 2, c.texel.z);
  c.results[1] = BITS(imageLoad(source, WITH_SAMPLE(mine.TEXEL, c.texel.w)));
  if (TYPE == 0 || TYPE == 4 || TYPE == 7) mine.x = id.y * 16 + id.x - 2;
  imageStore(target, WITH_SAMPLE(mine.TEXEL, c.texel.w), VALUE(c.results[2]));
#elif defined(SHADOW) && IS_CUBE
  c.results[2] = BITS(textureGrad(source, vec4(c.coordinate.xyz, c.reference), c.dx.xyz, c.dy.xyz));
  c.results[3] = BITS(textureGather(source, c.coordinate.xyz, c.reference));
#elif defined(SHADOW)
  c.results[1] = BITS(textureLod(source, vec3(c.coordinate.xy, c.reference), c.lod));
  c.results[3] = BITS(textureGatherOffset(source, c.coordinate.xy, c.reference, c.offset.xy));
  c.results[5] = BITS(textureProjLod(source, 4 * vec4(c.coordinate.xy, c.reference, 1), c.lod));
#elif TYPE == 7
  c.results[0] = BITS(texelFetch(source, c.texel.x));
#elif defined(MULTISAMPLED) || defined(FETCH_ONLY)
  c.results[0] = BITS(texelFetch(source, c.texel.TEXEL, c.texel.w));
#else
  c.results[1] = BITS(textureLod(source, c.coordinate.PLACE, c.lod));
#if IS_CUBE
  c.results[2] = BITS(textureGrad(source, c.coordinate.PLACE, c.dx.AXES, c.dy.AXES));
  c.results[3] = BITS(textureGather(source, c.coordinate.PLACE, 1));
#else
  c.results[0] = BITS(texelFetch(source, c.texel.TEXEL, c.texel.w));
  c.results[2] = BITS(textureGradOffset(source, c.coordinate.PLACE, c.dx.AXES, c.dy.AXES, OFFSET));
#endif
#if TYPE == 1 || TYPE == 5
  c.results[3] = BITS(textureGatherOffset(source, c.coordinate.PLACE, c.offset.xy, 1));
  const ivec2 offsets[] = {{0, 3}, {1, 1}, {2, -1}, {3, -3}};
  c.results[4] = BITS(textureGatherOffsets(source, c.coordinate.PLACE, offsets, 3));
#endif
#if TYPE < 3
  c.results[5] = BITS(textureProjLod(source, 4 * vec4(c.coordinate.xyz, 1), c.lod));
#endif
  ivec4 size = ivec4(1, 1, 1, textureQueryLevels(source));
#if TYPE == 3
  size.xy = textureSize(source, size.w - 1);
#else
  size.TEXEL = textureSize(source, size.w - 1);
#endif
  c.results[6] = uvec4(size);
#endif
}
