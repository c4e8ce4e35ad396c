// What the shaders of meshes share: a MeshShading (frame/mesh_view.hpp), and one batch's surface.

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
  Lamp lamps[64];
} scene;

layout(push_constant) uniform Batch {
  vec4 color;
  vec3 glow;
  float cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion;
  uint traits;
  uint rest;
  uint first_weight;  // in a pose
  uint first_instance;
  uint copies;  // in a pack (mesh_indices.hpp)
} batch;

const float shadow_side = 2048.0;

// The bits of `traits`.
const uint color_map = 1u;
const uint metal_map = 2u;
const uint normal_map = 4u;
const uint occlusion_map = 8u;
const uint glow_map = 16u;
const uint masked = 32u;
const uint blends = 64u;
const uint unlit = 128u;
const uint mirrored = 256u;
const uint rigged = 512u;
const uint for_shadows = 1024u;

// What a pipeline leaves out costs it nothing, and without `discard` depth is tested early.
layout(constant_id = 0) const uint possible = 0xffffffffu;

bool has(uint trait) { return (batch.traits & trait) != 0u; }
bool is_possible(uint trait) { return (possible & trait) != 0u; }
bool uses(uint trait) { return is_possible(trait) && has(trait); }
