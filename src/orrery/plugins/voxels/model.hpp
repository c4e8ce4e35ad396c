// A voxel model, and what follows from its voxels. To read one, see model_files.hpp.
#pragma once

#include <array>
#include <vector>

#include <orrery/contracts/substance.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/bodies/body.hpp>

namespace orrery {

struct VoxelPaint {
  friend bool operator==(const VoxelPaint&, const VoxelPaint&) = default;

  Color color;
  Substance substance = substances::wood;
  float glow = 0;  ///< as a Pen's. It goes out when the first voxel that glows is lost
};

using VoxelPlace = std::array<int, 3>;

/// A component. X is to the right, Y up and Z towards the viewer.
struct VoxelModel {
  static constexpr int longest_side = 256;

  /// About its middle. `paint` gives each voxel's number.
  static VoxelModel of(VoxelPlace size, float voxel, std::vector<VoxelPaint> palette,
                       FunctionRef<int(int x, int y, int z)> paint);
  [[nodiscard]] Result<> check() const;

  [[nodiscard]] bool holds(VoxelPlace place) const {
    return place[0] >= 0 && place[1] >= 0 && place[2] >= 0 && place[0] < size[0] &&
           place[1] < size[1] && place[2] < size[2];
  }
  [[nodiscard]] std::size_t index_of(VoxelPlace place) const {
    return (static_cast<std::size_t>(place[2]) * size[1] + place[1]) * size[0] + place[0];
  }
  [[nodiscard]] VoxelPlace place_of(std::size_t index) const {
    const auto i = static_cast<int>(index);
    return {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
  }
  /// 0 outside it.
  [[nodiscard]] std::uint8_t at(VoxelPlace place) const {
    return holds(place) ? cells[index_of(place)] : 0;
  }
  [[nodiscard]] Vec3 center_of(VoxelPlace place) const {
    return corner + Vec3{static_cast<float>(place[0]) + 0.5F, static_cast<float>(place[1]) + 0.5F,
                         static_cast<float>(place[2]) + 0.5F} *
                        voxel;
  }
  [[nodiscard]] VoxelPlace place_at(Vec3 point) const;
  [[nodiscard]] Bounds bounds() const {
    return {corner, center_of(size) - Vec3{voxel, voxel, voxel} / 2};
  }
  /// The voxels that it has, of one substance if that is given.
  [[nodiscard]] std::size_t count(const Substance* of = nullptr) const;

  VoxelPlace size{};
  float voxel = 1.0F / 16;  ///< metres
  Vec3 corner;              ///< its least, from the entity's Position
  std::vector<VoxelPaint> palette;
  std::vector<std::uint8_t>
      cells;                       ///< along X, Y and then Z. 0 is empty, and n is `palette[n - 1]`
  std::vector<std::uint8_t> wear;  ///< empty, or for each cell how near it is to breaking
  /// A piece with two of these stays where it is, one with one swings, and the rest drop.
  std::vector<Vec2> nails;
};

/// Its outline, mass, balance, friction and bounce, and the volume that it displaces, in which
/// sealed cavities count. The other fields are `like`'s. The model must pass its check.
RigidBody body_of(const VoxelModel& model, RigidBody like = {});

extern template const Type& type_of<VoxelModel>();
extern template const Type& type_of<VoxelPaint>();

}  // namespace orrery
