// Ice: a board's water freezes and thaws with the Weather, from the heights down. Walkers may then
// cross it, and boats are stranded.
#pragma once

#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery {

/// A fact of a cell.
struct Frozen {};

// Moments of a cell.
struct CellFroze {
  Entity entity;
};
struct CellThawed {
  Entity entity;
};

/// It looks at the cells once in each hour of the calendar, after a jump, and after a command has
/// changed one.
class Ice : public Plugin {
 public:
  /// Cells of those kinds never freeze.
  Ice(Board& /*needed*/, Weather& /*needed*/, std::vector<std::string> open = {"sea"})
      : open_(std::move(open)) {}
  void install(Setup& setup) override;

 private:
  std::vector<std::string> open_;
};

}  // namespace orrery
