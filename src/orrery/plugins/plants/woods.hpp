// Where plants stand: alone, in a stand of trees that follow each other, or in a meadow. These
// components hold no running state. What is there in a year follows from them alone.
#pragma once

#include <orrery/core/type_of.hpp>
#include <orrery/plugins/plants/growth.hpp>

namespace orrery {

/// One, with its foot at the entity's Position.
struct Plant {
  std::string species;
  std::uint64_t seed = 0;
  double sown = 2000;  ///< a year
  bool ages = true;    ///< or else it never dies
};

/// Woody plants on level ground about the entity's Position. Each of its places has one at a time.
/// The first are mostly those that like the light, and the later ones those that bear shade.
struct TreeStand {
  static constexpr int most_places = 10'000;

  std::vector<std::string> species;  ///< name one twice for more of it
  Vec2 size{40, 8};                  ///< along X and Z
  int places = 20;
  std::uint64_t seed = 0;
  double since = 1950;  ///< the year in which it was bare ground
};

/// Small plants on level ground about the entity's Position. Each year, each of its places has the
/// species that the shade there suits.
struct Meadow {
  static constexpr float most_places = 1e6F;

  std::vector<std::string> species;
  Vec2 size{40, 8};
  float density = 2;  ///< places in a square metre
  std::uint64_t seed = 0;
};

/// For the engine. The crown of a living plant, as seen from above.
struct Canopy {
  Rect area;         ///< of X and Z
  float height = 0;  ///< of its underside
  float cover = 0;   ///< in full leaf
};

/// For the engine.
std::optional<Canopy> canopy_of(const Specimen& plant, const PlantShape& shape);
/// For the engine. From 0 in the open to nearly 1.
float shade_at(std::span<const Canopy> canopies, Vec3 point);

/// For the engine. Where a component is, and whose.
struct PlantPlot {
  Entity entity;
  Vec3 position;
};

// Each adds what stands there in that year. It fails for an unknown species, or a size that cannot
// be.
/// For the engine.
Result<> add_specimens(const Plant& plant, PlantPlot plot, const Herbarium& herbarium, double year,
                       std::vector<Specimen>& into);
Result<> add_specimens(const TreeStand& stand, PlantPlot plot, const Herbarium& herbarium,
                       double year, std::vector<Specimen>& into);
Result<> add_specimens(const Meadow& meadow, PlantPlot plot, const Herbarium& herbarium,
                       std::span<const Canopy> canopies, std::vector<Specimen>& into);

extern template const Type& type_of<Meadow>();
extern template const Type& type_of<Plant>();
extern template const Type& type_of<TreeStand>();

}  // namespace orrery
