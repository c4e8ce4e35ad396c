// Fills in what a frame's meshes leave open, as frame/detail/shading/backdrop.glsl says.
// Whoever includes it defines `samples`, and the textures `colors` and `depths`.
#include <orrery/gpu/detail/scene.glsl>
#define FIRST_LIGHT_BINDING 1
#include <orrery/gpu/detail/light.glsl>

layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 8) readonly buffer Squares { uint squares[]; };
layout(std430, binding = 9) readonly buffer Records { vec4 records[]; };
layout(binding = 10) uniform sampler2D surface_map;
layout(binding = 11) uniform sampler2DArray images;
layout(std430, binding = 12) readonly buffer Stars { vec4 stars[]; };
layout(binding = 13) uniform sampler2D vault_map;
layout(binding = 14) uniform sampler2D sun_face;
layout(binding = 15) uniform sampler2D moon_face;
layout(rgba8, binding = 18) uniform writeonly image2D shown;

vec4 surface_at(vec2 place, float level) { return textureLod(surface_map, (place + 0.5) / lattice.count, level); }
vec3 image_at(int layer, vec2 place, float level) { return textureLod(images, vec3(place, layer), level).rgb; }
vec4 vault_at(vec2 place) { return textureLod(vault_map, place, 0.0); }
vec4 sun_at(vec2 place, float level) { return textureLod(sun_face, place, level); }
vec4 moon_at(vec2 place, float level) { return textureLod(moon_face, place, level); }

#include <orrery/frame/detail/shading/ground.glsl>
#include <orrery/frame/detail/shading/sky.glsl>
#include <orrery/frame/detail/shading/backdrop.glsl>

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(vec2(pixel), scene.size))) return;
  vec4 sum = vec4(0.0);
  vec4 depth, open;
  for (int i = 0; i < 4; ++i) {
    vec4 color = texelFetch(colors, pixel, i % samples);
    sum += color * 0.25;
    open[i] = 1.0 - color.a;
    depth[i] = texelFetch(depths, pixel, i % samples).r;
  }
  vec2 middle = vec2(pixel) + 0.5 - scene.size * 0.5;
  Backdrop behind = backdrop_at(middle, depth, open, samples > 1 ? 1.0 : 0.0);
  if (behind.sky > 0.0) sum += vec4(encoded(sky_color(middle)), 1.0) * behind.sky;
  for (vec4 point = behind.nearer; point.w > 0.0; point = behind.farther, behind.farther.w = 0.0) {
    float sunlit = outdoors.has_sun_map > 0.0 ? sunlit_share(point.xyz, vec3(0.0, 0.0, 1.0)) : 1.0;
    sum += vec4(hazed(encoded(ground_color(point.xyz, sunlit)), point.xyz), 1.0) * point.w;
  }
  imageStore(shown, pixel, sum);
}
