// The light of a frame, for its fragment shaders. Whoever includes it has included scene.glsl, and
// defines FIRST_LIGHT_BINDING. The bindings are those of EnvironmentPass::light_bindings.
#include <orrery/gpu/detail/dialect.glsl>

layout(std140, binding = FIRST_LIGHT_BINDING) uniform Environment { Outdoors outdoors; };
layout(std430, binding = FIRST_LIGHT_BINDING + 1) readonly buffer Heights { float heights[]; };
layout(std430, binding = FIRST_LIGHT_BINDING + 2) readonly buffer Shade { float shade_depths[]; };
layout(std430, binding = FIRST_LIGHT_BINDING + 3) readonly buffer Movers { uint mover_words[]; };
layout(binding = FIRST_LIGHT_BINDING + 4) uniform sampler2D noise_map;
layout(binding = FIRST_LIGHT_BINDING + 5) uniform sampler2DShadow shadows;
layout(binding = FIRST_LIGHT_BINDING + 6) uniform sampler2DShadow lamp_shadows;

vec4 noise_at(vec2 place, float level) { return textureLod(noise_map, place, level); }

float lamp_map_at(int face, vec2 texel, float depth) {
  return textureLod(lamp_shadows, vec3((corner_of_face(face) + texel) / lamp_map_size, depth), 0.0);
}

#define lattice outdoors.lattice
#include <orrery/frame/detail/shading/lattice.glsl>
#include <orrery/frame/detail/shading/air.glsl>
#include <orrery/frame/detail/shading/shadows.glsl>

float sunlit_share(vec3 world, vec3 normal) {
  float square_on = dot(normal, scene.sun);
  float slant = sqrt(within_unit(1.0 - square_on * square_on));
  vec3 point = world + (normal * slant * 2.0 + scene.sun) * scene.shadow_texel;
  vec3 place = (scene.to_shadow * vec4(point, 1.0)).xyz;
  vec2 inward = min(place.xy, shadow_side - place.xy);
  float strength = within_unit((min(inward.x, inward.y) - 4.0) * (16.0 / shadow_side));
  vec3 at = vec3((place.xy - 0.5) / shadow_side, min(place.z, 1.0));
  float lit = textureLod(shadows, at, 0.0) + textureLodOffset(shadows, at, 0.0, ivec2(1, 0)) +
              textureLodOffset(shadows, at, 0.0, ivec2(0, 1)) +
              textureLodOffset(shadows, at, 0.0, ivec2(1, 1));
  return mix(1.0, lit * 0.25, strength);
}

vec3 encoded(vec3 linear) {
  vec3 light = clamp(linear, 0.0, 1.0);
  vec3 curved = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
  return mix(curved, light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 hazed(vec3 stored, vec3 world) {
  if (scene.haze_rate == 0.0) return stored;
  float share = within_unit((distance(scene.eye.xyz, world) - scene.haze_from) * scene.haze_rate);
  return mix(stored, scene.haze.rgb, share);
}
