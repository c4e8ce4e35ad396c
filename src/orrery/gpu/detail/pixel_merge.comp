// Merges a layer's posed paintings with its raster. Of two texels the nearer wins, and of equals
// the lesser paint, so the order of the threads does not matter. The stages: clear; find each
// pixel's nearest place; find its paint; take the raster's texel where that wins.
#version 450

#include <orrery/gpu/detail/pixel_planes.glsl>
#include <orrery/frame/detail/shading/posing.glsl>

layout(std430, binding = 2) readonly buffer Raster { uvec2 raster[]; };
layout(std430, binding = 3) readonly buffer Specks { uvec4 specks[]; };
// A draw's first group, first speck, count of specks and first part.
layout(std430, binding = 4) readonly buffer Runs { uvec4 runs[]; };
layout(std430, binding = 5) readonly buffer Parts { PlacedPart parts[]; };

void put(ivec2 pixel, uint paint, uint place) {
  if (uint(pixel.x) >= uint(setup.width) || uint(pixel.y) >= uint(setup.height)) return;
  int index = pixel.y * setup.stride + pixel.x;
  if (stage == 1u) {
    atomicMin(planes[index], place);
  } else if (planes[index] == place) {
    atomicMin(planes[plane_size() + index], paint);
  }
}

void scatter() {
  uint first = 1u;
  for (uint last = runs[0].z; first < last;) {
    uint middle = (first + last + 1u) / 2u;
    if (runs[middle].x <= group_index()) first = middle; else last = middle - 1u;
  }
  uvec4 run = runs[first];
  uint index = (group_index() - run.x) * 64u + gl_LocalInvocationIndex;
  if (index >= run.z) return;
  uvec4 speck = specks[run.y + index];
  PlacedPart part = parts[run.w + (speck.y & 65535u)];
  if ((part.deeper & part_hidden) != 0) return;
  ivec2 from = ivec2(low_half(int(speck.x)), high_half(int(speck.x)));
  ivec2 to = posed(part, from);
  uint paint = posed_paint(part, speck.z);
  uint place = posed_place(part, speck.w);
  put(to, paint, place);
  for (uint links = speck.y >> 16; links != 0u; links &= links - 1u) {
    ivec2 other = posed(part, linked_neighbour(from, findLSB(links)));
    int steps = steps_between(to, other);
    for (int i = 1; i < steps; ++i) put(step_between(to, other, i, steps), paint, place);
  }
}

void main() {
  if (stage == 1u || stage == 2u) {
    scatter();
    return;
  }
  int index = pixel_index();
  if (index >= plane_size()) return;
  if (stage == 0u) {
    planes[index] = raster[index].y;
    planes[plane_size() + index] = 0xffffffffu;
  } else if (planes[index] == raster[index].y) {
    planes[plane_size() + index] = min(planes[plane_size() + index], raster[index].x);
  }
}
