"""A large fragment shader of the kind that an engine generates: many materials over one library.

Each material fills a struct from textures and uniforms, calls shared lighting functions that loop
and return early, and blends its result into the one before.
"""
import random

LIBRARY = """#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 colour;
struct Light { vec4 place; vec4 tint; };
layout(binding = 0) uniform Scene { mat4 shadow; vec4 eye; Light lights[16]; vec4 values[256]; int count; } scene;
layout(binding = 1) uniform sampler2D maps[8];
struct Surface { vec3 albedo; vec3 normal; float roughness; float metal; };
const bool DETAILED = true;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 fresnel(vec3 base, float cosine) { return base + (1.0 - base) * pow(1.0 - cosine, 5.0); }
float falloff(float range, float limit) {
  if (range > limit) return 0.0;
  float share = saturate(1.0 - range / limit);
  return share * share;
}
void perturb(inout Surface surface, vec2 at, float strength, bool detailed) {
  vec3 bump = textureLod(maps[0], at, 0.0).xyz * 2.0 - 1.0;
  if (detailed) bump.xy += textureLod(maps[1], at * 8.0, 0.0).xy * 0.25;
  surface.normal = normalize(surface.normal + bump * strength);
}
vec3 shade(Surface surface, Light light) {
  vec3 toward = light.place.xyz - position;
  float weight = falloff(length(toward), light.place.w);
  if (weight == 0.0) return vec3(0.0);
  vec3 halfway = normalize(normalize(toward) + normalize(scene.eye.xyz - position));
  float cosine = saturate(dot(surface.normal, halfway));
  vec3 specular = fresnel(mix(vec3(0.04), surface.albedo, surface.metal), cosine);
  return (surface.albedo + specular * pow(cosine, 2.0 / surface.roughness)) * light.tint.rgb * weight;
}
"""


def statement(rng: random.Random) -> str:
    value, number = f"scene.values[{rng.randrange(256)}]", f"{rng.uniform(0.1, 4):.3f}"
    texel = f"textureLod(maps[{rng.randrange(8)}], at * {number}, 0.0)"
    return rng.choice((
        f"surface.albedo = mix(surface.albedo, {texel}.rgb, {value}.w);",
        f"at += {value}.xy * sin(at.yx * {number});",
        f"perturb(surface, at, {value}.z, {rng.choice(('DETAILED', 'false'))});",
        f"surface.roughness = {value}.x > {number} ? surface.roughness * {number} : saturate(at.x);",
        f"if (surface.metal < {value}.y) {{ vec4 mask = {texel}; surface.metal = mask.a; "
        "surface.albedo.rg *= mask.gb; }",
        f"{{ float taps[3] = float[](0.25, 0.5, 0.25), sum = 0.0; for (int i = 0; i < 3; i++)"
        f" sum += taps[i] * textureLod(maps[2], at + float(i) * {value}.zw, 0.0).r; surface.albedo *= sum; }}",
        f"{{ vec4 seen = scene.shadow * vec4(position, 1.0); seen.xyz /= seen.w; "
        f"surface.metal *= step(seen.z, {texel}.r); }}"))


def generate(materials: int) -> str:
    rng = random.Random(1)
    parts = [LIBRARY]
    for index in range(materials):
        body = "\n  ".join(statement(rng) for _ in range(rng.randint(6, 14)))
        parts.append(f"""vec3 material{index}(vec3 below, vec2 at) {{
  Surface surface = Surface(below, normal, 0.5, 0.1);
  {body}
  vec3 sum = vec3(0.0);
  for (int i = 0; i < scene.count; i++) sum += shade(surface, scene.lights[i]);
  return mix(below, sum, scene.values[{index % 256}].a);
}}""")
    calls = "\n  ".join(f"sum = material{index}(sum, uv);" for index in range(materials))
    return "\n".join([*parts, f"void main() {{\n  vec3 sum = vec3(0.5);\n  {calls}\n  colour = vec4(sum, 1.0);\n}}\n"])
