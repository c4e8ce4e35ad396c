// The sky behind a Frame, and the air before it, as plain data. To have them follow the calendar
// and the weather, see plugins/sky.
#pragma once

#include <span>

#include <orrery/core/transform.hpp>
#include <orrery/frame/mipmaps.hpp>

namespace orrery {

struct SkyStar {
  Vec3 toward;          ///< in the stars' own axes, whose Z is their pole
  float magnitude = 0;  ///< as astronomers count: less is brighter, and 6 is just seen
};

/// Stars, sorted by where they are. It is immutable.
class StarField {
 public:
  static constexpr int side = 48;  ///< cells along each face of the cube that they are sorted on

  explicit StarField(std::span<const SkyStar> stars);
  /// For renderers. For each cell, its first entry and their count; then for each entry, a star's
  /// direction and its light.
  [[nodiscard]] std::span<const Vec4> entries() const { return entries_; }

 private:
  std::vector<Vec4> entries_;
};

/// The sun or the moon.
struct SkyDisc {
  Vec3 toward{0, 0, 1};
  float size = 0;  ///< radians across; 0 for none
  Color tint = colors::white;
  float strength = 1;
  SharedPicture face;  ///< of the square around it. Without one it is plain
};

/// One layer, which shades the ground beneath it.
struct Clouds {
  float cover = 0;      ///< the share of the sky
  float height = 1500;  ///< metres
  float size = 1500;    ///< metres across one of them
  Vec2 drift;           ///< metres that they have come. They repeat after `period()`
  Color lit = colors::white;
  Color shaded = rgb(0xb4c0d0);

  [[nodiscard]] float period() const { return 8 * size; }
};

/// Each is the share of light that a metre of it takes.
struct Mist {
  float haze = 0;     ///< at every height
  float fog = 0;      ///< at `level` and below
  float level = 0;    ///< metres
  float depth = 100;  ///< metres higher, the fog is 2.7 times thinner
};

struct Sky {
  Color zenith = rgb(0x3f78c8);
  Color horizon = rgb(0xb9d3ea);  ///< also that of the mist
  Color glow = rgb(0x38342a);     ///< added about the sun
  /// Laid over those by its alpha. Its left is the north, its top the zenith and its bottom the
  /// horizon, and it runs through the east.
  SharedPicture vault;
  Color vault_tint = colors::white;

  SkyDisc sun;
  SkyDisc moon;  ///< a ball that is lit from `sun.toward`, which gives it its phase
  std::shared_ptr<const StarField> stars;
  Quat star_turn;       ///< from the stars' axes to the world's
  float starlight = 0;  ///< 1 on a dark night
  Vec3 galaxy;          ///< the pole of a band of faint light, in the stars' axes; zero for none

  Clouds clouds;
  Mist mist;
  float night = 0;  ///< from 0 to 1: how far what is dimly lit loses its colour to blue
};

}  // namespace orrery
