// A mesh: triangles, their surfaces, and the rig that animates them. Metres, with Z up and the
// front towards +X. To read one from a file, see assets/gltf/model.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <orrery/core/result.hpp>
#include <orrery/core/transform.hpp>
#include <orrery/frame/image.hpp>

namespace orrery {

/// Its bytes go to the GPU.
struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec2 uv;  ///< from the top left of a map
  Color color = colors::white;
};

enum class MapEdge : std::uint8_t { repeat, mirror, clamp };

struct SurfaceMap {
  int image = -1;  ///< among the mesh's, or -1 for none
  MapEdge across = MapEdge::repeat;
  MapEdge down = MapEdge::repeat;
  bool smooth = true;  ///< false for square texels when it is enlarged
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// A metallic-roughness material, as glTF defines it. Each map multiplies its numbers.
struct MeshSurface {
  /// The places in `maps`.
  enum Map : std::uint8_t { color_map, metal_map, normal_map, occlusion_map, glow_map, map_count };

  Color color = colors::white;
  float metallic = 0;
  float roughness = 0.7F;
  Vec3 glow;  ///< linear red, green and blue
  AlphaMode alpha = AlphaMode::opaque;
  float cutoff = 0.5F;  ///< of a mask
  bool two_sided = false;
  bool unlit = false;
  float normal_scale = 1;
  float occlusion = 1;  ///< how much of its map counts
  std::array<SurfaceMap, map_count> maps;
};

/// Triangles of one surface, anticlockwise as seen from their front.
struct MeshPart {
  std::uint32_t first = 0;  ///< in `indices`
  std::uint32_t count = 0;
  MeshSurface surface;
};

/// What moves a mesh's vertices. A rigid node is a joint that has all of their weight.
struct Rig {
  struct Node {
    int parent = -1;  ///< an earlier node
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};
    std::optional<Mat4> matrix;  ///< in place of those three, for one that no clip moves
  };
  struct Joint {
    int node = 0;
    Mat4 from_mesh;  ///< the inverse bind matrix
  };
  /// Of one vertex. Its bytes go to the GPU.
  struct Influence {
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> shares{1, 0, 0, 0};
    std::uint32_t first_morph = 0;
    std::uint16_t first_weight = 0;
    std::uint16_t morphs = 0;
  };
  struct Morph {
    Vec3 position;
    Vec3 normal;
  };
  struct Track {
    enum class Target : std::uint8_t { position, rotation, scale, weights };
    enum class Curve : std::uint8_t { linear, step, cubic };

    Target target = Target::position;
    Curve curve = Curve::linear;
    std::uint32_t index = 0;  ///< of its node, or of its first weight
    std::uint32_t width = 3;  ///< numbers in a value
    std::vector<float> times;
    std::vector<float> values;  ///< a cubic key has three: its way in, its value and its way out
  };
  struct Clip {
    std::string name;
    float seconds = 0;
    std::vector<Track> tracks;
  };

  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Influence> influences;  ///< none, or one for each vertex
  std::vector<Morph> morphs;
  std::vector<float> weights;  ///< of the morphs, at rest
  std::vector<Clip> clips;
};

/// A circle about the Z axis.
struct LatheRing {
  float radius = 0;
  float z = 0;
  Color color = colors::white;
};

struct Mesh {
  // The three that every atlas has. Each fits a cube of one metre about the origin.
  static Mesh cube();
  static Mesh sphere(int rings = 16);
  /// It faces up.
  static Mesh plane();

  /// Adds the triangles of a shape that is turned about the Z axis, from its bottom up, with a
  /// corner towards +X. It adds no part. With `smooth`, its faces shade into each other.
  void add_lathed(std::initializer_list<LatheRing> rings, int sides, bool smooth = false);

  /// Fails, with no place, for an index that leads nowhere or a number that is not finite.
  [[nodiscard]] Result<> check() const;

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<MeshPart> parts;
  std::vector<Image> images;
  Rig rig;
};

/// Light is added up in linear numbers, from 0 to 1 for what a Color holds.
Vec4 to_linear(Color color);
Color from_linear(Vec4 color);

}  // namespace orrery
