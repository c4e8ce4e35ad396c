// The same sums as raster/detail/mesh_shading.cpp.
#version 450
#include <orrery/gpu/detail/mesh.glsl>

layout(location = 0) in vec4 world_and_u;
layout(location = 1) in vec4 normal_and_v;
layout(location = 2) in vec4 color;
layout(location = 3) flat in float opacity;
layout(location = 0) out vec4 shown;

layout(binding = 6) uniform sampler2D colors;
layout(binding = 7) uniform sampler2D metals;
layout(binding = 8) uniform sampler2D normals;
layout(binding = 9) uniform sampler2D occlusions;
layout(binding = 10) uniform sampler2D glows;
#define FIRST_LIGHT_BINDING 11
#include <orrery/gpu/detail/light.glsl>

float fifth_power(float x) { return x * x * (x * x) * x; }

vec3 bent(vec3 normal, vec3 world, vec2 uv) {
  vec2 one = dFdx(uv), other = dFdy(uv);
  float side = sign(one.x * other.y - one.y * other.x);
  vec3 first = dFdx(world) * side, second = dFdy(world) * side;
  vec3 right = normalized(first * other.y - second * one.y);
  vec3 up = normalized(first * other.x - second * one.x);
  vec3 mapped = texture(normals, uv).xyz * 2.0 - 1.0;
  return normalized(normalized(right - normal * dot(right, normal)) * mapped.x * batch.normal_scale +
              normalized(up - normal * dot(up, normal)) * mapped.y * batch.normal_scale + normal * mapped.z);
}

struct Spot {
  vec3 normal;
  vec3 view;
  float facing;
  vec3 diffuse;
  vec3 mirror;
  float width;
};

vec3 lit_from(Spot spot, vec3 light) {
  vec3 middle = normalized(light + spot.view);
  float incoming = within_unit(dot(spot.normal, light));
  float aligned = within_unit(dot(spot.normal, middle));
  float spread = aligned * aligned * (spot.width * spot.width - 1.0) + 1.0;
  float hidden = mix(2.0 * incoming * spot.facing, incoming + spot.facing, spot.width);
  float gloss = 0.5 * spot.width * spot.width / max(spread * spread * hidden, 1e-12);
  vec3 reflected = mix(spot.mirror, vec3(1.0), fifth_power(1.0 - within_unit(dot(spot.view, middle))));
  return (spot.diffuse + reflected * gloss) * incoming;
}

vec3 ambient_from(float height) { return mix(scene.ground, scene.sky, within_unit(height * 0.5 + 0.5)); }

vec3 ambient(Spot spot, float roughness) {
  vec3 reflected = mix(spot.mirror, max(spot.mirror, 1.0 - roughness), fifth_power(1.0 - spot.facing));
  float height = 2.0 * spot.facing * spot.normal.z - spot.view.z;
  return spot.diffuse * ambient_from(spot.normal.z) +
         reflected * ambient_from(height / (0.1 + 2.0 * spot.width));
}

vec3 lit_color(vec3 base, vec3 world, vec2 uv) {
  float side = gl_FrontFacing != has(mirrored) ? 1.0 : -1.0;
  vec3 front = normalized(normal_and_v.xyz);
  vec2 finish = vec2(batch.roughness, batch.metallic);
  if (uses(metal_map)) finish *= texture(metals, uv).gb;
  float roughness = clamp(finish.x, 0.06, 1.0);
  Spot spot;
  spot.normal = (uses(normal_map) ? bent(front, world, uv) : front) * side;
  spot.view = normalized(scene.eye.xyz - world * scene.eye.w);
  spot.facing = clamp(dot(spot.normal, spot.view), 0.01, 1.0);
  spot.diffuse = base * (1.0 - finish.y);
  spot.mirror = mix(vec3(0.04), base, finish.y);
  spot.width = roughness * roughness;

  vec3 sum = ambient(spot, roughness);
  if (uses(occlusion_map)) sum *= mix(1.0, texture(occlusions, uv).r, batch.occlusion);
  sum += uses(glow_map) ? batch.glow * texture(glows, uv).rgb : batch.glow;
  if (dot(spot.normal, scene.sun) > 0.0) {
    float share = scene.shadow_texel > 0.0 && !has(unshadowed) ? sunlit_share(world, front * side) : 1.0;
    if (is_possible(outside) && !has(unshadowed) && share > 0.0) share *= open_to_sun(world, false);
    sum += lit_from(spot, scene.sun) * scene.sunlight * share;
  }
  for (uint i = 0u; i < scene.lamp_count; ++i) {
    vec3 way = scene.lamps[i].position - world;
    float left = 1.0 - dot(way, way) * scene.lamps[i].per_range_squared;
    if (left <= 0.0) continue;
    float share = left * left;
    if (is_possible(outside) && !has(unshadowed) && i < scene.shadowing_lamps)
      share *= open_to_lamp(int(i), world, front * side, false);
    sum += lit_from(spot, normalized(way)) * scene.lamps[i].light * share;
  }
  return soft_limits(sum);
}

void main() {
  vec3 world = world_and_u.xyz;
  vec2 uv = vec2(world_and_u.w, normal_and_v.w);
  vec4 base = uses(color_map) ? color * texture(colors, uv) : color;
  vec3 sum = clamp(base.rgb, 0.0, 1.0);
  if (!has(unlit)) sum = lit_color(sum, world, uv);
  if (is_possible(outside)) sum = through_air(sum, world);
  shown = vec4(hazed(encoded(sum), world), 1.0);
  if (is_possible(blends)) shown *= opacity * (has(blends) ? within_unit(base.a) : 1.0);
  if (uses(masked) && base.a < batch.cutoff) discard;
}
