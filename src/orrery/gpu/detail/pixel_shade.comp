// Lights a merged pixel layer, and then adds its reflections and hot air.
#version 450

#include <orrery/gpu/detail/pixel_planes.glsl>

layout(std430, binding = 2) readonly buffer Veil { ivec2 veil_texels[]; };
layout(std430, binding = 3) readonly buffer Grain { int grain_words[]; };
layout(std430, binding = 4) readonly buffer Words { uint words[]; };
layout(std430, binding = 5) readonly buffer Lamps { PixelLamp lamp_list[]; };

#define Real float
#define Real3 vec3
#define Whole int
#define Mask bool
#define as_real float
#define as_mask bool
#define any_of bool
#define real_of float
#define whole_of int
#define absolute abs
#define at_least max
#define at_most min
#define root sqrt
#define lowest_bit findLSB

int place_of(int index) { return int(planes[index]); }
int shaded_of(int index) { return int(planes[2 * plane_size() + index]); }
int word_of(int index) { return int(words[index]); }
int grain_at(int x, int row) { return grain_words[row * 1032 + x]; }
uint word_at(int index) { return words[index]; }
#define lamp_at(index) lamp_list[index]
#define Lookahead int
#define lookahead_of(a, b, c, d, e) 0
#define may_hide(a, b) true
#define may_reflect(a, b, c, d) true
#define first_solid_row(a) 0
#define place_along place_at
int place_at(int x, int y) { return place_of(y * setup.stride + x); }
int paint_at(int x, int y) { return int(planes[plane_size() + y * setup.stride + x]); }
int shaded_at(int x, int y) { return shaded_of(y * setup.stride + x); }
int veil_place_at(int x, int y) { return veil_texels[y * setup.stride + x].y; }
int veil_paint_at(int x, int y) { return veil_texels[y * setup.stride + x].x; }

#include <orrery/frame/detail/shading/pixels.glsl>

void main() {
  int index = pixel_index();
  if (index >= plane_size()) return;
  int x = index % setup.stride;
  int y = index / setup.stride;
  int color = stage == 0u ? shaded_pixels(run_at(x, x, y)) : finished_pixels(run_at(x, x, y));
  planes[(2 + int(stage)) * plane_size() + index] = uint(color);
}
