// An ember that flies to the right. `inputs` has the fields of EmberInputs, in paint_embers.cpp.

const float halo_radius = 0.9;  // metres; the ember is this far from the sprite's right edge

// At rest it breathes.
float head(vec2 p) {
  float calm = max(1.0 - inputs.trail, 0.0);
  float pulse = 1.0 + 0.3 * calm * sin(3.0 * seconds + inputs.phase);
  float licks = 1.0 + 0.1 * calm * sin(5.0 * atan(p.y, p.x) + 4.0 * seconds + inputs.phase);
  float away = length(p) / pulse;
  float fade = max(1.0 - length(p) / halo_radius, 0.0);
  return 1.7 * exp(-away * away * licks * 42.0) + 0.6 * pulse * fade * fade * exp(-1.5 * away);
}

// It lies along the arc that the ember came by.
float tail(vec2 p) {
  float bend = abs(inputs.bend) < 0.02 ? 0.02 : inputs.bend;
  vec2 from_center = vec2(-p.x * bend, 1.0 - p.y * bend);
  float along = atan(from_center.x, from_center.y) / bend;
  if (along <= 0.0 || along >= inputs.trail) return 0.0;
  float left = 1.0 - along / inputs.trail;
  float flow = along - 3.0 * seconds + inputs.phase;
  float across = (length(from_center) - 1.0) / bend + 0.05 * (1.0 - left) * sin(7.0 * flow);

  float flame = across / (0.02 + 0.13 * left);
  float body = exp(-flame * flame) * (1.05 + 0.15 * sin(17.0 * flow));
  float haze = 0.3 * min(along * 3.0, 1.0) * exp(-across * across * 14.0);
  float cell = floor(flow * 3.0);
  vec2 spark = vec2((flow * 3.0 - cell - 0.5) / 3.0,
                    across - (fract(cell * 0.618) - 0.5) * (1.1 - 0.8 * left));
  return left * (body + haze * left + 1.8 * exp(-dot(spark, spark) * 900.0));
}

vec4 shade(vec2 uv) {
  vec2 p = vec2((uv.x - 1.0) * inputs.size.x + halo_radius, (0.5 - uv.y) * inputs.size.y);
  float heat = head(p) + tail(p);
  vec3 white_hot = vec3(1.0, 0.97, 0.8);
  return vec4(mix(inputs.color.rgb, white_hot, clamp(heat - 0.55, 0.0, 1.0)), heat);
}
