// The fog of war: what each player's observers see now, and what they have ever seen. It is in the
// World, so rules and bots may ask it. It hides nothing by itself: see paint.hpp.
#pragma once

#include <orrery/plugins/vision/vision.hpp>

namespace orrery {

struct FogSettings {
  static constexpr int most_squares = 1 << 20;

  float side = 1;           ///< metres, of the squares that it is kept in, which cover the Space
  float height = 1;         ///< above the land, of the point of a square that must be seen
  std::uint32_t every = 6;  ///< ticks from one look to the next
};

/// A resource that FogOfWar keeps. A stage that lists no players has one, who owns every observer.
struct FogMap {
  struct Knowledge {
    std::vector<std::uint64_t> seen;  ///< a bit for each square, row by row
    std::vector<std::uint64_t> explored;

    friend bool operator==(const Knowledge&, const Knowledge&) = default;
  };
  Vec2 origin;
  float side = 1;
  Int2 count;
  std::vector<Knowledge> players;

  [[nodiscard]] bool sees(int player, Vec2 point) const {
    return has(&Knowledge::seen, player, point);
  }
  [[nodiscard]] bool has_explored(int player, Vec2 point) const {
    return has(&Knowledge::explored, player, point);
  }
  [[nodiscard]] Vec2 center_of(Int2 square) const {
    return origin + (to_vec2(square) + Vec2{0.5F, 0.5F}) * side;
  }

 private:
  [[nodiscard]] bool has(std::vector<std::uint64_t> Knowledge::* bits, int player,
                         Vec2 point) const;
};

/// A command: the player has explored everything, or nothing. No player can give it for another.
struct ResetFog {
  int player = 0;
  bool explored = false;
};

class FogOfWar : public Plugin {
 public:
  explicit FogOfWar(Vision& /*needed*/, FogSettings settings = {}) : settings_(settings) {}
  void install(Setup& setup) override;

 private:
  FogSettings settings_;
};

namespace language {
/// `other.has(is_in_sight_of(0))`
inline auto is_in_sight_of(int player) {
  return [player](const Position& at, Resource<const FogMap> fog) {
    return fog->sees(player, at.xy());
  };
}
}  // namespace language

}  // namespace orrery
