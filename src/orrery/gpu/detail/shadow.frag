// For a masked surface.
#version 450
#include <orrery/gpu/detail/mesh.glsl>

layout(location = 0) in vec4 world_and_u;
layout(location = 1) in vec4 normal_and_v;
layout(location = 2) in vec4 color;
layout(binding = 6) uniform sampler2D colors;

void main() {
  if (color.a * texture(colors, vec2(world_and_u.w, normal_and_v.w)).a < batch.cutoff) discard;
}
