// A MeshShading (frame/detail/mesh_view.hpp).

struct Lamp {
  vec3 position;
  float per_range_squared;
  vec3 light;
};

layout(std140, binding = 0) uniform Shading {
  mat4 to_pixels;
  mat4 to_shadow;
  vec4 eye;
  vec3 sun;
  float shadow_texel;
  vec3 sunlight;
  float haze_from;
  vec3 sky;
  float haze_rate;
  vec3 ground;
  uint lamp_count;
  vec4 haze;
  vec2 size;
  uint shadowing_lamps;
  Lamp lamps[64];
  mat4 to_lamp_faces[24];
} scene;

const float shadow_side = 2048.0;
// The lamps' shadow map has a row of six faces for each lamp.
const float lamp_face_side = 512.0;
const vec2 lamp_map_size = vec2(6.0, 4.0) * lamp_face_side;
vec2 corner_of_face(int face) { return vec2(face % 6, face / 6) * lamp_face_side; }
