#version 450
#include <orrery/gpu/sprite.glsl>

vec4 shade(vec2 uv) {
  vec4 color = picture(vec2(1.0 - uv.x, uv.y));
  color.b = parameter(7) * gl_FragCoord.x / 255.0;
  return color;
}
