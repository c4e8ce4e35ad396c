// All that cuts a look short: the Ground, and the solid tiles, which have no height.
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/plugins/tiles/terrain.hpp>

namespace orrery::detail {

class SightScreens final : public Ground {
 public:
  SightScreens(const Ground& ground, const SolidTiles& tiles, const Space& space)
      : ground_(ground), tiles_(tiles, space), has_tiles_(!tiles_.empty() && !is_a_board(ground)) {}

  [[nodiscard]] bool is_bare() const override { return ground_.is_bare() && !has_tiles_; }
  [[nodiscard]] float height(Vec2 point) const override { return ground_.height(point); }

  [[nodiscard]] Sightline look(Vec3 from, Vec3 to, Overlooked things) const override {
    const Sightline line = ground_.look(from, to, things);
    if (!has_tiles_) return line;
    const Rect eye = Rect::around(from.xy(), {0.01F, 0.01F});
    if (tiles_.overlaps(eye)) return {0, 0};
    const auto hit = tiles_.sweep(eye, (to - from).xy(), {.up = {}});
    return hit ? Sightline{lesser(hit->fraction, line.reach), 0} : line;
  }

 private:
  /// It answers for its own walls, which the tiles only mirror.
  static bool is_a_board(const Ground& ground) {
    return !ground.is_bare() && ground.side_step() == 0;
  }

  const Ground& ground_;
  TileQuery tiles_;
  bool has_tiles_;
};

}  // namespace orrery::detail
