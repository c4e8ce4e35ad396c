// Fetches a Quad (frame/quad.hpp) and places one of its corners, as the CPU renderer does.
#version 450
#include <orrery/gpu/detail/quad_modes.glsl>

struct Quad {
  vec2 top_left;
  vec2 top_right;
  vec2 bottom_left;
  float z;
  uint tint;
  uint source;
  uint detail;
};
const uint source_triangle = 0xffffffffu;
const uint source_capsule = 0xfffffffeu;
const uint source_rounded = 0xfffffffdu;
const uint source_missing = 0u;
const float subpixels = 256.0;
const float depth_range = 2048.0;  // metres, about z = 0

layout(std430, binding = 0) readonly buffer Quads { Quad quads[]; };
layout(std430, binding = 1) readonly buffer Regions { uvec4 regions[]; };
layout(std430, binding = 2) readonly buffer Palettes { uint palettes[]; };

layout(push_constant) uniform DrawBatch {
  vec2 x;
  vec2 y;
  vec2 offset;
  vec2 origin;
  vec2 pixel_to_clip;
  uint parameters;
  uint tint;
  float z;
  int palette;
} batch;

layout(location = 0) out vec2 point;
layout(location = 1) flat out uvec4 look;
layout(location = 2) flat out uint tint;

vec2 to_pixels(vec2 corner) {
  precise vec2 pixel = batch.x * corner.x + batch.y * corner.y + batch.offset;
  return floor(pixel * subpixels + 0.5) / subpixels + batch.origin;
}

void main() {
  Quad quad = quads[gl_VertexIndex >> 2];
  bool right = (gl_VertexIndex & 1) != 0;
  bool lower = (gl_VertexIndex & 2) != 0;

  precise vec2 sum = quad.top_right + (quad.bottom_left - quad.top_left);
  vec2 bottom_right = mix(sum, quad.bottom_left, equal(quad.top_right, quad.top_left));
  if (quad.source == source_triangle) bottom_right = quad.bottom_left;
  vec2 corner = lower ? (right ? bottom_right : quad.bottom_left)
                      : (right ? quad.top_right : quad.top_left);
  float depth = clamp(0.5 - (quad.z + batch.z) / depth_range, 0.0, 1.0);
  gl_Position = vec4(to_pixels(corner) * batch.pixel_to_clip - 1.0, isnan(depth) ? 0.5 : depth, 1.0);

  tint = quad.tint;
  uint source = quad.source;
  if (batch.palette >= 0) {
    source = palettes[uint(batch.palette) + source];
    tint = source == source_missing
               ? 0xffffffffu
               : packUnorm4x8(unpackUnorm4x8(quad.tint) * unpackUnorm4x8(batch.tint));
  }

  vec2 extent = vec2(0.0);
  if (source == source_triangle) {
    look = uvec4(0u, 0u, 0u, orrery_mode_plain);
  } else if (source == source_capsule || source == source_rounded) {
    vec2 origin = to_pixels(quad.top_left);
    extent = vec2(distance(origin, to_pixels(quad.top_right)),
                  distance(origin, to_pixels(quad.bottom_left)));
    look = uvec4(floatBitsToUint(extent), quad.detail,
                 source == source_capsule ? orrery_mode_capsule : orrery_mode_rounded);
  } else {
    look = regions[source];
    look.w |= (batch.parameters + quad.detail) << orrery_mode_bits;
    extent = vec2(orrery_halves(look.y));
  }
  point = extent * vec2(right, lower);
}
