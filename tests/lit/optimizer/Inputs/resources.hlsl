// Passes textures, samplers and buffers through structs, arrays, statics and functions.
Texture2D<float4> albedo : register(t0);
Texture2D<float4> detail : register(t1);
Texture2D<float4> layers[4] : register(t2);
SamplerState bilinear : register(s3);
StructuredBuffer<float4> tints : register(t4);
RWStructuredBuffer<uint> counts : register(u5);
RWTexture2D<float4> target : register(u6);

struct Material { Texture2D<float4> map; SamplerState filter; float scale; };
struct Pair { Material parts[2]; };
static Texture2D<float4> current;

Material make(Texture2D<float4> map, float scale) {
  Material made;
  made.map = map;
  made.filter = bilinear;
  made.scale = scale;
  return made;
}
Texture2D<float4> pick(bool fine) {
  if (fine) return detail;
  return albedo;
}
float4 shade(Material material, float2 at) {
  if (at.x < 0) return 0;
  return material.map.Sample(material.filter, at * material.scale);
}
float4 tinted(StructuredBuffer<float4> table, RWStructuredBuffer<uint> tally, uint index) {
  tally[index] += 1;
  return table[index];
}
void put(RWTexture2D<float4> image, float4 colour) { image[uint2(0, 0)] = colour; }
float4 layer(Texture2D<float4> all[4], uint index, float2 at) { return all[index].Sample(bilinear, at); }

float4 main(float2 at : TEXCOORD0, nointerpolation uint index : INDEX) : SV_Target {
  Pair pair;
  pair.parts[0] = make(pick(false), 1);
  pair.parts[1] = make(pick(true), 8);
  float4 sum = tinted(tints, counts, index) + layer(layers, index, at);
  [unroll] for (int i = 0; i < 2; i++) sum += shade(pair.parts[i], at);
  current = albedo;
  if (at.y > 0) sum += current.Sample(bilinear, at);
  current = detail;
  for (uint j = 0; j < index; j++) sum += current.SampleLevel(bilinear, at, j);
  float2 copy = at;
  sum.xy += EvaluateAttributeAtCentroid(copy);
  put(target, sum);
  return sum;
}
