// Lays a frame's meshes into the picture: the mean of a pixel's samples, at the farthest one's depth.
// Whoever includes it defines `samples` and `color_samples`, and the textures `colors` and `depths`.

layout(constant_id = 0) const uint with_depths = 1u;
layout(push_constant) uniform Place {
  ivec2 origin;
  float slack;
} place;
layout(location = 0) out vec4 shown;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) - place.origin;
  vec4 sum = vec4(0.0);
  float farthest = 0.0;
  for (int i = 0; i < samples; ++i) {
    if (i < color_samples) sum += texelFetch(colors, pixel, i);
    if (with_depths != 0u) farthest = max(farthest, texelFetch(depths, pixel, i).r);
  }
  shown = sum / float(color_samples);
  gl_FragDepth = min(farthest + place.slack, 1.0);
}
