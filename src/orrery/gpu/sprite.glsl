// For a game's or a plugin's own sprite shader. Include it after `#version 450`, and define `shade`.
#include <orrery/gpu/detail/quad.glsl>

layout(std430, binding = 3) readonly buffer OrreryParameters { float orrery_parameters[]; };

// The colour at `uv`, which runs from (0, 0) at the picture's top left to (1, 1). Alpha is
// straight. The sprite's tint is applied afterwards.
vec4 shade(vec2 uv);

// In texels.
vec2 picture_size() { return vec2(orrery_halves(orrery_look.y)); }
// The sprite's own colour at a point, under its filter. Outside it, the edge continues.
vec4 picture(vec2 uv) { return orrery_picture(clamp(uv, 0.0, 1.0) * picture_size()); }
// One of the eight numbers that came with the sprite.
float parameter(int index) {
  return orrery_parameters[(orrery_look.w >> orrery_mode_bits) * 8u + uint(clamp(index, 0, 7))];
}

void main() { orrery_write(clamp(shade(orrery_point / picture_size()), 0.0, 1.0)); }
