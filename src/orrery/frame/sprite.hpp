// A sprite: one picture of the Atlas, placed.
#pragma once

#include <cstdint>

#include <orrery/core/color.hpp>
#include <orrery/core/name.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// Mirrors the picture within its box; the box and the pivot stay. Combine them with `|`. As in
/// Tiled, the diagonal flip is applied first.
enum class Flip : std::uint8_t {
  none = 0,
  horizontal = 1,
  vertical = 2,
  diagonal = 4,  ///< the picture's top right and bottom left corners change places
};
constexpr Flip operator|(Flip a, Flip b) {
  return static_cast<Flip>(static_cast<int>(a) | static_cast<int>(b));
}
constexpr Flip& operator|=(Flip& a, Flip b) { return a = a | b; }
constexpr bool has(Flip flips, Flip one) {
  return (static_cast<int>(flips) & static_cast<int>(one)) != 0;
}

/// Points of a box as it is seen, in the world and on the overlay alike.
namespace pivots {
inline constexpr Vec2 bottom_left{0, 0};
inline constexpr Vec2 bottom{0.5F, 0};
inline constexpr Vec2 bottom_right{1, 0};
inline constexpr Vec2 left{0, 0.5F};
inline constexpr Vec2 center{0.5F, 0.5F};
inline constexpr Vec2 right{1, 0.5F};
inline constexpr Vec2 top_left{0, 1};
inline constexpr Vec2 top{0.5F, 1};
inline constexpr Vec2 top_right{1, 1};
}  // namespace pivots

/// `frame.sprite({.image = "hero", .position = feet, .size = {1, 2}, .pivot = pivots::bottom});`
struct Sprite {
  Name image;                   ///< empty for a plain rectangle of the tint
  Vec2 position;                ///< where the pivot is
  Vec2 size{1, 1};              ///< of the box that the picture fills, after any flip
  float rotation = 0;           ///< about the pivot, anticlockwise as seen
  Vec2 pivot = pivots::center;  ///< in fractions of the box
  Flip flip = Flip::none;
  Color tint = colors::white;  ///< multiplies the picture, alpha too
  float z = 0;                 ///< depth: higher is nearer, and of equals the later is on top
  float elevation = 0;         ///< metres above the ground, which a flat camera does not show
  bool upright = false;        ///< it faces the camera, instead of lying level
};

}  // namespace orrery
