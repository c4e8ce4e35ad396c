// Fetches a Quad (frame/detail/quad.hpp) and places one of its corners, as the CPU renderer does.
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
const uint detail_upright = 0x80000000u;
const float subpixels = 256.0;
const float depth_range = 2048.0;  // metres, about z = 0

layout(std430, binding = 0) readonly buffer Quads { Quad quads[]; };
layout(std430, binding = 1) readonly buffer Regions { uvec4 regions[]; };
layout(std430, binding = 2) readonly buffer Palettes { uint palettes[]; };

layout(push_constant) uniform DrawBatch {
  vec4 x;
  vec4 y;
  vec4 up;
  vec4 offset;
  vec2 origin;
  vec2 pixel_to_clip;
  uint parameters;
  uint tint;
  float z;
  int palette;
  float scale;  // pixels for each unit at the focus, or 0 under a flat camera
} batch;

layout(location = 0) out vec2 point;
layout(location = 1) flat out uvec4 look;
layout(location = 2) flat out uint tint;

vec2 in_picture(vec2 pixel) { return floor(pixel * subpixels + 0.5) / subpixels + batch.origin; }

vec2 to_pixels(vec2 corner) {
  precise vec2 pixel = batch.x.xy * corner.x + batch.y.xy * corner.y + batch.offset.xy;
  return in_picture(pixel);
}

vec4 to_clip(Quad quad, vec2 corner) {
  float z = quad.z + batch.z;
  if (batch.scale == 0.0) {
    float depth = clamp(0.5 - z / depth_range, 0.0, 1.0);
    return vec4(to_pixels(corner) * batch.pixel_to_clip - 1.0, isnan(depth) ? 0.5 : depth, 1.0);
  }
  if (quad.source < source_rounded && (quad.detail & detail_upright) != 0u) {
    return vec4(in_picture(corner) * batch.pixel_to_clip - 1.0, z, 1.0);
  }
  precise vec4 place = batch.x * corner.x + batch.y * corner.y + batch.up * z + batch.offset;
  return vec4((place.xy + batch.origin * place.w) * batch.pixel_to_clip - place.w, place.zw);
}

// The sides of a shape, in pixels.
vec2 extent_of(Quad quad) {
  if (batch.scale != 0.0) {
    return batch.scale *
           vec2(distance(quad.top_left, quad.top_right), distance(quad.top_left, quad.bottom_left));
  }
  vec2 origin = to_pixels(quad.top_left);
  return vec2(distance(origin, to_pixels(quad.top_right)),
              distance(origin, to_pixels(quad.bottom_left)));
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
  gl_Position = to_clip(quad, corner);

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
    extent = extent_of(quad);
    look = uvec4(floatBitsToUint(extent), quad.detail,
                 source == source_capsule ? orrery_mode_capsule : orrery_mode_rounded);
  } else {
    look = regions[source];
    look.w |= (batch.parameters + quad.detail) << orrery_mode_bits;
    extent = vec2(orrery_halves(look.y));
  }
  point = extent * vec2(right, lower);
}
