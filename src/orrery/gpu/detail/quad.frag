// Colours sprites, tiles, glyphs and shapes. One shader serves them all, so that they can be mixed
// in one draw.
#version 450
#include <orrery/gpu/detail/quad.glsl>

float capsule_coverage() {
  vec3 shape = uintBitsToFloat(orrery_look.xyz);
  vec2 away = abs(orrery_point - shape.xy / 2.0);
  away.x = max(away.x - max(shape.x - shape.y, 0.0) / 2.0, 0.0);
  vec2 covered = clamp(vec2(shape.y / 2.0 - 1.0, shape.z) + 0.5 - length(away), 0.0, 1.0);
  return max(covered.x - covered.y, 0.0);
}

void main() {
  vec4 color = vec4(1.0);
  if (orrery_mode() <= orrery_mode_smooth) {
    color = orrery_picture(orrery_point);
  } else if (orrery_mode() == orrery_mode_capsule) {
    color.a = capsule_coverage();
  }
  orrery_write(color);
}
