// A plant's whole life, as a function of its species, its seed and its cuts. Any year can be asked
// for, in any order. Years are the calendar's, with their fractions: 2026.5 is in July.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <orrery/core/vector.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/plugins/plants/species.hpp>

namespace orrery {

/// One plant. It refers to its species.
struct Specimen {
  /// The year in which it dies. A dead one stands and rots until `gone`.
  [[nodiscard]] double death() const;
  [[nodiscard]] double gone() const;
  [[nodiscard]] bool stands_in(double year) const { return year >= sown && year < gone(); }

  const Species* species = nullptr;
  std::uint64_t seed = 0;
  double sown = 0;
  Vec3 position;         ///< of its foot
  std::uint64_t id = 0;  ///< by which cuts know it
  Entity entity;         ///< its own, or its TreeStand's or Meadow's
  bool ages = true;      ///< or else it never dies
};

/// From that year on, the limb ends there.
struct LimbCut {
  std::uint64_t plant = 0;
  std::uint64_t limb = 0;
  float along = 0;  ///< metres from its base
  double year = 0;
};

struct LimbNode {
  Vec3 at;  ///< from the plant's foot
  float radius = 0;
  float along = 0;
};

struct Limb {
  static constexpr int twig = 3;

  std::uint64_t id = 0;     ///< the same all its life
  int parent = -1;          ///< in the shape's `limbs`. All that a limb bears comes next after it
  int order = 0;            ///< 0 for a stem, and one more at each fork, up to `twig`
  float forks_at = 0;       ///< along its parent
  std::uint32_t first = 0;  ///< of its nodes, of which it has two or more
  std::uint32_t count = 0;
  bool is_cut = false;
  bool is_shoot = false;  ///< it has come of a cut
  float years_cut = 0;    ///< since then
};

/// A woody plant at one time.
struct PlantShape {
  [[nodiscard]] std::span<const LimbNode> nodes_of(const Limb& limb) const {
    return std::span(nodes).subspan(limb.first, limb.count);
  }
  /// The point that far along a limb, or its end.
  [[nodiscard]] LimbNode along(const Limb& limb, float metres) const;

  std::vector<Limb> limbs;
  std::vector<LimbNode> nodes;
  std::optional<Bounds> crown;  ///< round the tips that can bear leaves
  float size = 0;               ///< its height beside a grown one's, had it not been cut
  float age = 0;                ///< beside its lifespan, up to 1
  float decay = 0;              ///< from 0 while it lives to 1 when it is gone
};

/// It has no limbs before it is sown or once it is gone. Cuts of other plants and of later years do
/// not count. Limbs grow to the outline of the crown, and die back as that rises past them.
PlantShape shape_of(const Specimen& plant, double year, std::span<const LimbCut> cuts = {});

/// For the engine. What a cut takes off a shape. Its first limb begins at the cut, and is empty if
/// there is none.
PlantShape severed_from(const PlantShape& shape, const LimbCut& cut);

struct LimbPlace {
  std::uint64_t limb = 0;
  LimbNode node;
  float distance = 0;  ///< from the point to the limb's surface
};

/// The place on a limb that is nearest to a point from the plant's foot. Twigs are passed over.
std::optional<LimbPlace> nearest_limb(const PlantShape& shape, Vec3 point);

/// What the time of year does to a living plant. Each is from 0 to 1.
struct PlantSeason {
  float leaves = 0;
  float turned = 0;    ///< to their autumn colour
  float shedding = 0;  ///< how fast they fall
  float flowers = 0;
  float fruit = 0;
  Color leaf_color;  ///< before they turn
};

/// `share_of_year` is as an Instant gives it. Each plant is a few days early or late.
PlantSeason season_of(const Specimen& plant, float share_of_year);

}  // namespace orrery
