#version 450
#include <orrery/gpu/detail/mesh_vertex.glsl>

layout(location = 0) out vec4 world_and_u;
layout(location = 1) out vec4 normal_and_v;
layout(location = 2) out vec4 color;
layout(location = 3) flat out float opacity;

void main() {
  Corner corner = place_corner();
  world_and_u = vec4(corner.world, corner.uv.x);
  normal_and_v = vec4(corner.normal, corner.uv.y);
  color = corner.color;
  opacity = corner.opacity;
}
