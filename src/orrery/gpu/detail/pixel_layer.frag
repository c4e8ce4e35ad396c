// Lays a finished pixel layer into the picture, enlarged, at its depths.
#version 450

layout(std430, binding = 0) readonly buffer Planes { uint planes[]; };
layout(push_constant) uniform Laying {
  vec4 to_frame;
  ivec2 origin;
  ivec2 slip;
  int zoom;
  int stride;
  int area;
} laying;
layout(location = 0) out vec4 shown;

const uint sky_place = (1024u + 900u) * 512u << 12;

int index_of(ivec2 pixel) { return pixel.y / laying.zoom * laying.stride + pixel.x / laying.zoom; }

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) - laying.origin;
  int index = index_of(pixel + laying.slip);
  uint place = planes[index];
  // The sky does not slip with the camera, or it would tremble.
  if (place >= sky_place && planes[index_of(pixel)] >= sky_place) index = index_of(pixel);
  shown = unpackUnorm4x8(planes[3 * laying.area + index]);
  float depth = float((place >> 12) + 1u) / 512.0 - 1024.0;
  vec4 to = laying.to_frame;
  gl_FragDepth =
      place >= sky_place ? 1.0 : clamp((to.x * depth + to.y) / (to.z * depth + to.w), 0.0, 1.0);
}
