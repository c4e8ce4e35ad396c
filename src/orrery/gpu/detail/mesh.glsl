// What the shaders of meshes share: the scene, and one batch's surface.
#include <orrery/gpu/detail/scene.glsl>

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
  int face;  // of a lamp, or -1 for the sun
} batch;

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
const uint unshadowed = 2048u;
const uint outside = 4096u;

// What a pipeline leaves out costs it nothing, and without `discard` depth is tested early.
layout(constant_id = 0) const uint possible = 0xffffffffu;

bool has(uint trait) { return (batch.traits & trait) != 0u; }
bool is_possible(uint trait) { return (possible & trait) != 0u; }
bool uses(uint trait) { return is_possible(trait) && has(trait); }
