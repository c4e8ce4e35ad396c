#version 450
#include <orrery/gpu/detail/scene.glsl>
#define FIRST_LIGHT_BINDING 1
#include <orrery/gpu/detail/light.glsl>

layout(std430, binding = 9) readonly buffer Squares { uint squares[]; };
layout(std430, binding = 10) readonly buffer Records { vec4 records[]; };
layout(binding = 11) uniform sampler2D surface_map;
layout(binding = 12) uniform sampler2DArray images;
layout(location = 0) in vec3 point_of_ground;
layout(location = 0) out vec4 shown;

vec4 surface_at(vec2 place, float level) { return textureLod(surface_map, (place + 0.5) / lattice.count, level); }
vec3 image_at(int layer, vec2 place, float level) { return textureLod(images, vec3(place, layer), level).rgb; }

#include <orrery/frame/shading/ground.glsl>

void main() {
  float sunlit = outdoors.has_sun_map > 0.0 ? sunlit_share(point_of_ground, vec3(0.0, 0.0, 1.0)) : 1.0;
  shown = vec4(hazed(encoded(ground_color(point_of_ground, sunlit)), point_of_ground), 1.0);
}
