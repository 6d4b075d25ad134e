#version 450
// Draws before.png: a ball on a tiled floor.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

vec3 seen_along(vec3 ray) {
  const vec3 centre = vec3(0, 0.1, 4), sky = vec3(0.55, 0.75, 0.95);
  vec3 origin = vec3(0), tint = vec3(1);
  float nearest = dot(ray, centre), depth = 1.2 - dot(centre, centre) + nearest * nearest;
  if (depth > 0) {
    origin = ray * (nearest - sqrt(depth));
    ray = reflect(ray, normalize(origin - centre));
    tint = vec3(1, 0.7, 0.35);
  }
  if (ray.y >= 0) return tint * mix(sky, vec3(0.15, 0.35, 0.8), sqrt(ray.y));
  float distance = (-1 - origin.y) / ray.y;
  vec2 tile = floor(origin.xz + distance * ray.xz);
  vec3 ground = mod(tile.x + tile.y, 2) < 1 ? vec3(0.95) : vec3(0.1, 0.3, 0.35);
  return tint * mix(sky, ground, exp(-0.06 * distance));
}

void main() {
  vec2 size = imageSize(picture);
  vec3 sum = vec3(0);
  for (int i = 0; i < 16; i++) {
    vec2 at = (gl_GlobalInvocationID.xy + vec2(i % 4, i / 4) / 4 - size / 2) / size.y;
    sum += seen_along(normalize(vec3(at.x, -at.y, 1.2)));
  }
  imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(sum / 16, 1));
}
