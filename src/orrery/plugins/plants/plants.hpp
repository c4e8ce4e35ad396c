// Plants: keeps a stage's species and the list of its cuts. Nothing else is ticked, so a jump of
// the Calendar shows the plants of that year at once. To draw them, see paint.hpp.
#pragma once

#include <orrery/plugins/calendar/calendar.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/plants/woods.hpp>

namespace orrery {

/// A command: cuts the woody limb that is nearest to the point, as it is with no wind. A Blow that
/// is a cut does the same, once the cuts at that place have had the energy for its wood.
struct Prune {
  Vec3 point;
  float reach = 0.5F;  ///< metres within which it must be
};

/// A resource. A cut is of the calendar's time: it is not there in a year before it was made.
struct Prunings {
  /// Where a limb has been hacked at, and still holds.
  struct Notch {
    LimbCut place;
    Vec3 point;       ///< on its side towards the viewer
    float size = 0;   ///< of the limb, as a radius
    float share = 0;  ///< of the way through
  };

  std::vector<LimbCut> cuts;
  std::vector<Notch> notches;
};

/// A resource: what shots, strikes and blasts have left on woody plants. A cut leaves a notch.
struct BarkScars {
  static constexpr double heal_in = 5;  ///< years
  static constexpr std::size_t most = 256;

  struct Mark {
    std::uint64_t plant = 0;  ///< the Specimen's `id`
    double year = 0;
    Decal decal;  ///< from the plant's foot
  };

  /// Those that it has in that year.
  [[nodiscard]] Scars on(std::uint64_t plant, double year) const;

  std::vector<Mark> marks;
};

/// A moment of the Plant or the TreeStand.
struct Pruned {
  Entity entity;
  Vec3 point;
  float radius = 0;  ///< of the limb there
  LimbCut cut;
  Vec3 direction;  ///< of the Blow, if one did it
};

/// A woody plant that Heat has come near, or a block of the undergrowth, is an entity with this and
/// with Fuel. Half a year later it goes, and the thin limbs that have burnt become cuts.
struct PlantFire {
  std::uint64_t plant = 0;  ///< the Specimen's `id`, or 0
  Int2 block;               ///< of X and Z
  double year = 0;          ///< when it was made
  std::uint32_t cuts = 0;   ///< of the plant, that its Fuel allows for
};

/// Those of each Plant and TreeStand, in order of entity. They refer to the World's Herbarium.
Result<std::vector<Specimen>> specimens_in(const World& world, double year);
/// Those of each Meadow, under the trees as they were when that year began.
Result<std::vector<Specimen>> undergrowth_in(const World& world, double year);

class Plants : public Plugin {
 public:
  explicit Plants(Calendar& /*needed*/, Herbarium herbarium = {})
      : herbarium_(std::move(herbarium)) {}
  void install(Setup& setup) override;

 private:
  Herbarium herbarium_;
};

}  // namespace orrery
