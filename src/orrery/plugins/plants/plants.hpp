// Plants: keeps a stage's species and the list of its cuts. Nothing else is ticked, so a jump of
// the Calendar shows the plants of that year at once. To draw them, see paint.hpp.
#pragma once

#include <orrery/plugins/calendar/calendar.hpp>
#include <orrery/plugins/plants/woods.hpp>

namespace orrery {

/// A command: cuts the woody limb that is nearest to the point, as it is with no wind. A Blow that
/// is a cut does the same, if it has the energy for that limb's wood.
struct Prune {
  Vec3 point;
  float reach = 0.5F;  ///< metres within which it must be
};

/// A resource. A cut is of the calendar's time: it is not there in a year before it was made.
struct Prunings {
  std::vector<Cut> cuts;
};

/// A moment of the Plant or the Stand.
struct Pruned {
  Entity entity;
  Vec3 point;
  float radius = 0;  ///< of the limb there
};

/// The calendar's year with its fraction, as plants count it.
double year_of(const Instant& when);

/// Those of each Plant and Stand, in order of entity. They refer to the World's Herbarium.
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
