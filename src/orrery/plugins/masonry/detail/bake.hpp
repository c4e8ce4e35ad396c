// Works out a fall to its end, with the solver of the Bodies.
#pragma once

#include <orrery/plugins/masonry/wall.hpp>

namespace orrery::detail {

struct LooseStone {
  std::uint32_t stone = 0;
  Vec2 size;
  StonePose pose;
  Vec3 velocity;
  float spin = 0;
};

WallFall bake_fall(const StoneWall& wall, const WallSite& site, std::span<const Rect> standing,
                   std::span<const LooseStone> loose);

}  // namespace orrery::detail
