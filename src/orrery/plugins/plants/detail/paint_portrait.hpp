// A plant's painting, with what the wind needs to know of its parts.
#pragma once

#include <orrery/frame/pixels/posed.hpp>
#include <orrery/plugins/plants/woods.hpp>

namespace orrery::detail {

/// From the upper left and the front. The art is shaded by it, under the light of the hour.
inline constexpr Vec3 plant_light{-0.52F, 0.72F, 0.46F};

struct PlantPart {
  enum class Kind : std::uint8_t { still, stem, limb, leaves };

  Kind kind = Kind::still;
  float phase = 0;              ///< in turns
  float lever = 0;              ///< how far a wind along X turns it, beside an upright stem
  std::optional<Vec3> foliage;  ///< where it is, if it goes when the leaves there burn
};

struct Portrait {
  PosedPainting painting;
  std::vector<PlantPart> parts;
  std::optional<Canopy> canopy;  ///< from the plant's foot
  float height = 0;
  PlantSeason season;
};

struct PortraitOptions {
  bool bare = false;    ///< its leaves have burnt
  bool fallen = false;  ///< it has no litter under it
};

Portrait woody_portrait(const Specimen& plant, const PlantShape& shape, float share_of_year,
                        const Projection& projection, PortraitOptions options = {});
Portrait herb_portrait(const Specimen& plant, float share_of_year, const Projection& projection);

}  // namespace orrery::detail
