// A relief is drawn as depths alone. For its colours, see backdrop.glsl.
#version 450
#include <orrery/gpu/detail/scene.glsl>
#include <orrery/gpu/detail/dialect.glsl>

layout(std140, binding = 1) uniform Environment { Outdoors outdoors; };
layout(std430, binding = 2) readonly buffer Heights { float heights[]; };
layout(std430, binding = 3) readonly buffer Patches { vec4 patches[]; };

#define lattice outdoors.lattice
#include <orrery/frame/detail/shading/lattice.glsl>

void main() {
  vec3 world = patch_corner(patches[gl_InstanceIndex], gl_VertexIndex, outdoors.detail_center);
  vec4 place = scene.to_pixels * vec4(world, 1.0);
  if (outdoors.flat_camera > 0.0) place.z = clamp(place.z, 1e-4, 0.9999);
  gl_Position = vec4(place.xy * (2.0 / scene.size) - place.w, place.zw);
}
