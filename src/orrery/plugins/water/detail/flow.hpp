// A step of the shallow-water equations, on a staggered grid. Momentum is carried upwind in a form
// that conserves it, so a bore and a dam break run at their true speeds.
#pragma once

#include <orrery/plugins/water/sheet.hpp>

namespace orrery::detail {

/// Scratch memory.
class WaterFlow {
 public:
  void step(WaterSheet& sheet, const Ground& ground, WaterDrag drag, float pull, float dt);

 private:
  /// What a tile's sides will have: speeds, and the depths that cross.
  struct Crossing {
    std::array<WaterTile::Cells, 2> speed;
    std::array<WaterTile::Cells, 2> depth;
  };

  /// Whether `spread` would change nothing.
  [[nodiscard]] bool is_spread(const WaterSheet& sheet) const;
  void spread(WaterSheet& sheet, const Ground& ground);
  void cross(const WaterSheet& sheet, std::size_t tile, WaterDrag drag, float pull, float dt);
  void settle(WaterSheet& sheet, std::size_t tile) const;

  std::vector<Int2> wanted_;
  std::vector<Int2> places_;                    ///< of the tiles that `neighbours_` is of
  std::vector<std::array<int, 4>> neighbours_;  ///< at -X, +X, -Z and +Z; -1 for none
  std::vector<Crossing> crossings_;
};

}  // namespace orrery::detail
