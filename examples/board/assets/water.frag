// Two trains of ripples cross, and glint where both are high. paint.cpp has the same for the CPU.
vec4 shade(vec2 uv) {
  vec2 at = inputs.corner + (floor(vec2(uv.x, 1.0 - uv.y) * 16.0) + 0.5) / 16.0;
  float first = sin(at.x * 3.1 + 2.0 * sin(at.y * 2.3 + seconds * 0.7) + seconds * 1.4);
  float second = sin(at.y * 9.0 + at.x * 1.7 - seconds * 1.1);
  float glint = first * second > 0.82 ? 0.45 : first + second > 0.9 ? 0.1 : 0.0;
  return vec4(mix(picture(uv).rgb, vec3(0.9, 0.98, 1.0), glint), 1.0);
}
