#version 450
#include <orrery/gpu/detail/scene.glsl>
#define FIRST_LIGHT_BINDING 1
#include <orrery/gpu/detail/light.glsl>

layout(std430, binding = 8) readonly buffer Stars { vec4 stars[]; };
layout(binding = 9) uniform sampler2D vault_map;
layout(binding = 10) uniform sampler2D sun_face;
layout(binding = 11) uniform sampler2D moon_face;
layout(location = 0) out vec4 shown;

vec4 vault_at(vec2 place) { return textureLod(vault_map, place, 0.0); }
vec4 sun_at(vec2 place, float level) { return textureLod(sun_face, place, level); }
vec4 moon_at(vec2 place, float level) { return textureLod(moon_face, place, level); }

#include <orrery/frame/shading/sky.glsl>

void main() { shown = vec4(encoded(sky_color(gl_FragCoord.xy - scene.size * 0.5)), 1.0); }
