// Fetches a Vertex (frame/mesh.hpp) of a MeshInstance, and poses and places it.
#include <orrery/gpu/detail/mesh.glsl>

struct Instance {
  vec3 position;
  uint tint;
  vec4 rotation;
  vec3 scale;
  uint pose;
};
struct Vertex {
  float x, y, z, normal_x, normal_y, normal_z, u, v;
  uint color;
};
struct Influence {
  uint joints[2];
  float shares[4];
  uint first_morph;
  uint weights;  // the first, and how many
};
struct Morph {
  float x, y, z, normal_x, normal_y, normal_z;
};

layout(std430, binding = 1) readonly buffer Instances { Instance instances[]; };
layout(std430, binding = 2) readonly buffer Poses { float poses[]; };
layout(std430, binding = 3) readonly buffer Vertices { Vertex vertices[]; };
layout(std430, binding = 4) readonly buffer Influences { Influence influences[]; };
layout(std430, binding = 5) readonly buffer Morphs { Morph morphs[]; };

vec3 turned(vec4 rotation, vec3 way) {
  vec3 twice = 2.0 * cross(rotation.xyz, way);
  return way + twice * rotation.w + cross(rotation.xyz, twice);
}

vec4 to_linear(uint color) {
  vec4 stored = unpackUnorm4x8(color);
  vec3 curved = pow((stored.rgb + 0.055) / 1.055, vec3(2.4));
  return vec4(mix(curved, stored.rgb / 12.92, lessThanEqual(stored.rgb, vec3(0.04045))), stored.a);
}

vec4 pose_row(uint at) { return vec4(poses[at], poses[at + 1u], poses[at + 2u], poses[at + 3u]); }

void pose(uint index, uint first, inout vec3 position, inout vec3 normal) {
  Influence influence = influences[index];
  for (uint i = 0u; i < influence.weights >> 16; ++i) {
    float weight = poses[first + batch.first_weight + (influence.weights & 0xffffu) + i];
    Morph morph = morphs[influence.first_morph + i];
    position += vec3(morph.x, morph.y, morph.z) * weight;
    normal += vec3(morph.normal_x, morph.normal_y, morph.normal_z) * weight;
  }
  mat3x4 rows = mat3x4(0.0);
  for (uint i = 0u; i < 4u; ++i) {
    uint at = first + 12u * (influence.joints[i >> 1] >> (i & 1u) * 16u & 0xffffu);
    rows += mat3x4(pose_row(at), pose_row(at + 4u), pose_row(at + 8u)) * influence.shares[i];
  }
  position = vec4(position, 1.0) * rows;
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  normal = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
  if (dot(cross(x, y), z) < 0.0) normal = -normal;
}

struct Corner {
  vec3 world;
  vec3 normal;
  vec2 uv;
  vec4 color;
  float opacity;
};

// It sets gl_Position too.
Corner place_corner() {
  uint copy = batch.copies > 1u ? uint(gl_VertexIndex) >> 16 : 0u;
  uint index = uint(gl_VertexIndex) - (copy << 16);
  Instance instance = instances[batch.first_instance + uint(gl_InstanceIndex) * batch.copies + copy];
  Vertex vertex = vertices[index];
  vec3 position = vec3(vertex.x, vertex.y, vertex.z);
  vec3 normal = vec3(vertex.normal_x, vertex.normal_y, vertex.normal_z);
  if (is_possible(rigged))
    pose(index, instance.pose == 0xffffffffu ? batch.rest : instance.pose, position, normal);

  Corner corner;
  corner.world = instance.position + turned(instance.rotation, position * instance.scale);
  normal = turned(instance.rotation, normal * instance.scale.yzx * instance.scale.zxy);
  corner.normal = normal * inversesqrt(max(dot(normal, normal), 1e-30)) * (has(mirrored) ? -1.0 : 1.0);
  corner.uv = vec2(vertex.u, vertex.v);
  vec4 tint = to_linear(instance.tint);
  corner.color = batch.color * vec4(tint.rgb, 1.0);
  if (vertex.color != 0xffffffffu) corner.color *= to_linear(vertex.color);
  corner.opacity = tint.a;

  vec4 place = (is_possible(for_shadows) ? scene.to_shadow : scene.to_pixels) * vec4(corner.world, 1.0);
  vec2 size = is_possible(for_shadows) ? vec2(shadow_side) : scene.size;
  if (is_possible(for_shadows) && batch.face >= 0) {
    place = scene.to_lamp_faces[batch.face] * vec4(corner.world, 1.0);
    place.xy += corner_of_face(batch.face) * place.w;
    size = lamp_map_size;
  }
  gl_Position = vec4(place.xy * (2.0 / size) - place.w, place.zw);
  return corner;
}
