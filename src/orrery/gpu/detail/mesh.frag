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
layout(binding = 11) uniform sampler2DShadow shadows;



vec3 unit(vec3 way) { return way * inversesqrt(max(dot(way, way), 1e-30)); }
float saturated(float x) { return clamp(x, 0.0, 1.0); }
float fifth_power(float x) { return x * x * (x * x) * x; }

vec3 bent(vec3 normal, vec3 world, vec2 uv) {
  vec2 one = dFdx(uv), other = dFdy(uv);
  float side = sign(one.x * other.y - one.y * other.x);
  vec3 first = dFdx(world) * side, second = dFdy(world) * side;
  vec3 right = unit(first * other.y - second * one.y);
  vec3 up = unit(first * other.x - second * one.x);
  vec3 mapped = texture(normals, uv).xyz * 2.0 - 1.0;
  return unit(unit(right - normal * dot(right, normal)) * mapped.x * batch.normal_scale +
              unit(up - normal * dot(up, normal)) * mapped.y * batch.normal_scale + normal * mapped.z);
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
  vec3 middle = unit(light + spot.view);
  float incoming = saturated(dot(spot.normal, light));
  float aligned = saturated(dot(spot.normal, middle));
  float spread = aligned * aligned * (spot.width * spot.width - 1.0) + 1.0;
  float hidden = mix(2.0 * incoming * spot.facing, incoming + spot.facing, spot.width);
  float gloss = 0.5 * spot.width * spot.width / max(spread * spread * hidden, 1e-12);
  vec3 reflected = mix(spot.mirror, vec3(1.0), fifth_power(1.0 - saturated(dot(spot.view, middle))));
  return (spot.diffuse + reflected * gloss) * incoming;
}

vec3 ambient_from(float height) { return mix(scene.ground, scene.sky, saturated(height * 0.5 + 0.5)); }

vec3 ambient(Spot spot, float roughness) {
  vec3 reflected = mix(spot.mirror, max(spot.mirror, 1.0 - roughness), fifth_power(1.0 - spot.facing));
  float height = 2.0 * spot.facing * spot.normal.z - spot.view.z;
  return spot.diffuse * ambient_from(spot.normal.z) +
         reflected * ambient_from(height / (0.1 + 2.0 * spot.width));
}

float sunlit_share(vec3 world, vec3 normal) {
  float square_on = dot(normal, scene.sun);
  float slant = sqrt(saturated(1.0 - square_on * square_on));
  vec3 point = world + (normal * slant * 2.0 + scene.sun) * scene.shadow_texel;
  vec3 place = (scene.to_shadow * vec4(point, 1.0)).xyz;
  vec2 inward = min(place.xy, shadow_side - place.xy);
  float strength = saturated((min(inward.x, inward.y) - 4.0) * (16.0 / shadow_side));
  vec3 at = vec3((place.xy - 0.5) / shadow_side, min(place.z, 1.0));
  float lit = textureLod(shadows, at, 0.0) + textureLodOffset(shadows, at, 0.0, ivec2(1, 0)) +
              textureLodOffset(shadows, at, 0.0, ivec2(0, 1)) +
              textureLodOffset(shadows, at, 0.0, ivec2(1, 1));
  return mix(1.0, lit * 0.25, strength);
}

vec3 lit_color(vec3 base, vec3 world, vec2 uv) {
  float side = gl_FrontFacing != has(mirrored) ? 1.0 : -1.0;
  vec3 front = unit(normal_and_v.xyz);
  vec2 finish = vec2(batch.roughness, batch.metallic);
  if (uses(metal_map)) finish *= texture(metals, uv).gb;
  float roughness = clamp(finish.x, 0.06, 1.0);
  Spot spot;
  spot.normal = (uses(normal_map) ? bent(front, world, uv) : front) * side;
  spot.view = unit(scene.eye.xyz - world * scene.eye.w);
  spot.facing = clamp(dot(spot.normal, spot.view), 0.01, 1.0);
  spot.diffuse = base * (1.0 - finish.y);
  spot.mirror = mix(vec3(0.04), base, finish.y);
  spot.width = roughness * roughness;

  vec3 sum = ambient(spot, roughness);
  if (uses(occlusion_map)) sum *= mix(1.0, texture(occlusions, uv).r, batch.occlusion);
  sum += uses(glow_map) ? batch.glow * texture(glows, uv).rgb : batch.glow;
  if (dot(spot.normal, scene.sun) > 0.0) {
    float share = scene.shadow_texel > 0.0 ? sunlit_share(world, front * side) : 1.0;
    sum += lit_from(spot, scene.sun) * scene.sunlight * share;
  }
  for (uint i = 0u; i < scene.lamp_count; ++i) {
    vec3 way = scene.lamps[i].position - world;
    float left = 1.0 - dot(way, way) * scene.lamps[i].per_range_squared;
    if (left > 0.0) sum += lit_from(spot, unit(way)) * scene.lamps[i].light * (left * left);
  }
  return mix(sum, 1.0 - 0.04 / (max(sum, 0.8) - 0.6), greaterThan(sum, vec3(0.8)));
}

vec3 encoded(vec3 light) {
  vec3 curved = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
  return mix(curved, light * 12.92, lessThan(light, vec3(0.0031308)));
}

void main() {
  vec3 world = world_and_u.xyz;
  vec2 uv = vec2(world_and_u.w, normal_and_v.w);
  vec4 base = uses(color_map) ? color * texture(colors, uv) : color;
  vec3 sum = clamp(base.rgb, 0.0, 1.0);
  if (!has(unlit)) sum = lit_color(sum, world, uv);
  sum = encoded(clamp(sum, 0.0, 1.0));
  if (scene.haze_rate > 0.0) {
    float share = saturated((distance(scene.eye.xyz, world) - scene.haze_from) * scene.haze_rate);
    sum = mix(sum, scene.haze.rgb, share);
  }
  shown = vec4(sum, 1.0);
  if (is_possible(blends)) shown *= opacity * (has(blends) ? saturated(base.a) : 1.0);
  if (uses(masked) && base.a < batch.cutoff) discard;
}
