// glTF's nodes, skins and animations, as a Rig.
#pragma once

#include <orrery/assets/gltf/detail/source.hpp>
#include <orrery/frame/mesh.hpp>

namespace orrery::detail::gltf {

/// From the file's axes to the engine's.
inline constexpr Quat file_to_world{0.5F, 0.5F, 0.5F, 0.5F};

[[nodiscard]] float determinant(const Mat4& matrix);

class Hierarchy {
 public:
  struct Placed {
    int in_rig = -1;
    Mat4 matrix;  ///< in the file's axes
    bool shown = false;
    std::uint32_t first_weight = 0;
    std::uint32_t weights = 0;
  };
  struct Joints {
    std::size_t first = 0;
    std::size_t count = 1;
  };
  /// What a joint does to the order of its triangles' corners.
  enum Winding : std::uint8_t { kept, mirrored, either };

  /// Fills in the rig's nodes.
  Hierarchy(Source& source, Rig& rig);

  /// For each of the file's.
  [[nodiscard]] const std::vector<Placed>& nodes() const { return nodes_; }
  /// Those that move a node's mesh: its skin's, or else one that is the node.
  Joints joints_for(std::size_t node);
  void add_weights(std::size_t node, const Fields& mesh, std::size_t count);
  /// After all the weights.
  void read_clips();
  /// For each of the rig's joints, at rest and in all its clips.
  [[nodiscard]] std::vector<Winding> windings() const;

 private:
  void add_tree(std::size_t root, bool shown);
  std::optional<Rig::Track> read_track(const Fields& channel, const std::vector<Fields>& samplers);

  Source& source_;
  Rig& rig_;
  std::vector<Placed> nodes_;
  std::map<const DocumentNode*, Joints> skins_;
};

}  // namespace orrery::detail::gltf
