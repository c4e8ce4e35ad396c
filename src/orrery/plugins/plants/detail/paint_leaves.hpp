// Foliage, and the flowers and fruit in it. Each dab has one tone of a short ramp.
#pragma once

#include <array>

#include <orrery/core/random.hpp>
#include <orrery/plugins/plants/detail/paint_portrait.hpp>

namespace orrery::detail {

class LeafPainter {
 public:
  /// `crown` is round all the leaves, so that its far and low parts can be darker.
  LeafPainter(const PlantLook& look, const PlantSeason& season, const Bounds& crown, bool bears)
      : look_(look), season_(season), crown_(crown), bears_(bears) {}

  void paint_clump(const Pen& pen, Vec3 center, float radius, std::uint64_t key) const;
  /// Needles that hang from a stretch of a limb, `drop` metres at most.
  void paint_spray(const Pen& pen, Vec3 from, Vec3 to, float drop, std::uint64_t key) const;

 private:
  using Ramp = std::array<Color, 5>;

  [[nodiscard]] Ramp ramp_for(std::uint64_t key) const;
  /// From -1 in the depth of the crown to 1 on its sunny side.
  [[nodiscard]] float exposure_at(Vec3 point) const;
  void paint_dab(const Pen& pen, Int2 pixel, float depth, Vec3 facing, const Ramp& ramp, int tone,
                 Random& random) const;
  void paint_borne(const Pen& pen, Vec3 at, Vec2 reach, const PlantBearing& borne, float amount,
                   Random random) const;

  const PlantLook& look_;
  const PlantSeason& season_;
  Bounds crown_;
  bool bears_;
};

/// A flower, a fruit or a bunch, about a pixel.
void paint_bearing(const Pen& pen, Int2 pixel, float depth, const PlantBearing& borne);

}  // namespace orrery::detail
