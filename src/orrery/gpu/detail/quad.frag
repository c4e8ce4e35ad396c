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

float rounded_coverage() {
  vec2 middle = uintBitsToFloat(orrery_look.xy) / 2.0;
  float radius = float(orrery_look.z & 0xffffu) / 16.0;
  float width = float((orrery_look.z >> 16) & 0x7fffu) / 16.0;
  bool blurred = (orrery_look.z >> 31) != 0u;
  vec2 past = abs(orrery_point - middle) - (middle - radius - (blurred ? width + 1.0 : 1.0));
  float depth = radius - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
  if (blurred) return smoothstep(-width, width, depth);
  float hole = width > 0.0 ? clamp(depth + 0.5 - width, 0.0, 1.0) : 0.0;
  return clamp(depth + 0.5, 0.0, 1.0) - hole;
}

void main() {
  vec4 color = vec4(1.0);
  if (orrery_mode() <= orrery_mode_smooth) {
    color = orrery_picture(orrery_point);
  } else if (orrery_mode() == orrery_mode_capsule) {
    color.a = capsule_coverage();
  } else if (orrery_mode() == orrery_mode_rounded) {
    color.a = rounded_coverage();
  }
  orrery_write(color);
}
