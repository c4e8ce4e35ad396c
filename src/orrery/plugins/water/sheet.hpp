// A sheet of shallow water over X and Z: a depth in each cell, and a speed across each side of it.
// Only the tiles in and beside which there is water are kept.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/liquid.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

struct WaterTile {
  static constexpr int side = 8;
  static constexpr float wall = 1e9F;  ///< the bed of a cell that water cannot enter
  using Cells = std::array<float, std::size_t{side} * side>;

  Int2 at;  ///< in tiles
  Cells bed{};
  Cells seepage{};
  Cells depth{};
  Cells flow_x{};  ///< across the side towards +X
  Cells flow_z{};
  bool is_pond = false;  ///< it is kept when it is dry, so that rain can fill it
};

/// How a sheet loses its speed.
struct WaterDrag {
  float calm = 0.35F;   ///< each second, its speed is divided by e to this power
  float rough = 0.02F;  ///< of the bed, which holds back what is shallow and fast
};

struct WaterSheet {
  static constexpr float film = 1e-3F;               ///< metres; less is not a pool
  static constexpr std::size_t most_tiles = 16'384;  ///< at which it spreads no farther

  [[nodiscard]] Int2 cell_at(Vec2 point) const;
  [[nodiscard]] Vec2 center_of(Int2 place) const {
    return (to_vec2(place) + Vec2{0.5F, 0.5F}) * cell;
  }
  [[nodiscard]] static Int2 tile_of(Int2 place) { return {place.x >> 3, place.y >> 3}; }
  [[nodiscard]] static std::size_t index_of(Int2 place) {
    return (place.y & 7) * WaterTile::side + (place.x & 7);
  }
  [[nodiscard]] const WaterTile* find(Int2 tile) const;
  /// Empty where it is dry.
  [[nodiscard]] std::optional<LiquidColumn> at(Vec2 point) const;
  [[nodiscard]] double litres() const;
  [[nodiscard]] double litres_per_metre() const { return 1000.0 * cell.x * cell.y; }

  // The ground is asked for the bed of each new tile, unless the sheet has walls.

  /// Adds it if it is not there.
  WaterTile& tile(Int2 at, const Ground& ground);
  void survey(WaterTile& tile, const Ground& ground) const;
  void add(Vec2 point, float litres, const Ground& ground);
  /// Gives the litres that were there to take.
  float take(Vec2 point, float litres);
  /// Drives it away from a point.
  void stir(Vec2 point, float radius, float speed);

  Vec2 cell{0.25F, 0.25F};  ///< metres
  Int2 walls;  ///< if not zero, it has only so many cells from (0, 0), and a level bed at 0
  std::vector<WaterTile> tiles;  ///< in order of Z, and then X
};

extern template const Type& type_of<WaterSheet>();
extern template const Type& type_of<WaterTile>();

}  // namespace orrery
