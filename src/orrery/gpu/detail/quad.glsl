// What all fragment shaders of quads share. Filtering is done here and not by a sampler, so that
// it stops at a sprite's edge, crosses pages, and follows the CPU renderer's arithmetic.
#extension GL_EXT_samplerless_texture_functions : require
#include <orrery/gpu/detail/quad_modes.glsl>

layout(location = 0) in vec2 orrery_point;  // in texels, or for a soft shape in pixels
layout(location = 1) flat in uvec4 orrery_look;
layout(location = 2) flat in uint orrery_tint;
layout(location = 0) out vec4 orrery_color;
layout(binding = 4) uniform texture2DArray orrery_pages;

uint orrery_mode() { return orrery_look.w & ((1u << orrery_mode_bits) - 1u); }

vec4 orrery_texel(ivec2 texel) {
  const int page_bits = 10;
  ivec2 at = orrery_halves(orrery_look.x) + texel;
  ivec2 pages = orrery_halves(orrery_look.z);
  int page = pages.x + (at.y >> page_bits) * pages.y + (at.x >> page_bits);
  return texelFetch(orrery_pages, ivec3(at & ((1 << page_bits) - 1), page), 0);
}

vec4 orrery_premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }

// With straight alpha.
vec4 orrery_picture(vec2 point) {
  const float texel_bias = 1.0 / 1024.0;
  ivec2 last = orrery_halves(orrery_look.y) - 1;
  if (orrery_mode() == orrery_mode_nearest) {
    return orrery_texel(clamp(ivec2(point + texel_bias), ivec2(0), last));
  }
  vec2 between = clamp(point - 0.5, vec2(0.0), vec2(last));
  ivec2 low = ivec2(between);
  ivec2 high = min(low + 1, last);
  vec2 share = between - vec2(low);
  vec4 upper = mix(orrery_premultiplied(orrery_texel(low)),
                   orrery_premultiplied(orrery_texel(ivec2(high.x, low.y))), share.x);
  vec4 lower = mix(orrery_premultiplied(orrery_texel(ivec2(low.x, high.y))),
                   orrery_premultiplied(orrery_texel(high)), share.x);
  vec4 sum = mix(upper, lower, share.y);
  return vec4(sum.rgb / max(sum.a, 0.25 / 255.0), sum.a);
}

void orrery_write(vec4 color) {
  orrery_color = orrery_premultiplied(color * unpackUnorm4x8(orrery_tint));
}
