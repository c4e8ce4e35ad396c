// The land as a builder of roads sees it: what may be dug, what is built, and where the Bridges
// plugin would let a bridge stand.
#pragma once

#include <orrery/ecs/world.hpp>

#include "land.hpp"
#include "recipe.hpp"

namespace orrery::maps {

/// Heights, with both ends included.
struct Leeway {
  static constexpr int boundless = 1 << 29;

  int low = -boundless;
  int high = boundless;

  [[nodiscard]] bool is_empty() const { return low > high; }
  [[nodiscard]] Leeway grown(int steps) const { return {low - steps, high + steps}; }
  [[nodiscard]] Leeway within(Leeway other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  friend bool operator==(Leeway, Leeway) = default;
};

/// The most that a road may rise in one move, in the Land's steps.
struct Grade {
  Grade(const Land& land, float limit);

  float slope;
  int straight;
  int diagonal;
};

/// A cell of a road, and how the road came to it.
struct Waypoint {
  int cell = 0;
  bool by_bridge = false;
};

class Worksite {
 public:
  struct Plot {
    Leeway leeway;          ///< for a road on it
    std::uint8_t laid = 0;  ///< a bit for each direction in which a road or a bridge leaves
    bool is_fixed = false;  ///< water, or built on
    bool is_barred = false;
    bool is_needed = false;  ///< by a road or a place, so no bridge passes over it
  };

  Worksite(Land& land, const Recipe& recipe);

  [[nodiscard]] const Land& land() const { return *land_; }
  [[nodiscard]] const Plot& operator[](int cell) const { return plots_[cell]; }
  /// In cells, and under 32.
  [[nodiscard]] int longest_bridge() const { return longest_bridge_; }
  [[nodiscard]] bool has_bridge(int from, int to) const;
  /// The type of one that may stand there, beside those that are built and `others`, or null.
  [[nodiscard]] const std::string* bridge_type(int from, int to,
                                               std::vector<Deck>* others = nullptr) const;
  /// Adds the parts of the road that are new. `heights` has all its cells, corners included.
  void build(const std::vector<Waypoint>& road, const std::map<int, int>& heights);

 private:
  void fix(int cell);

  Land* land_;
  std::vector<Plot> plots_;
  int longest_bridge_ = 0;
  std::vector<const std::pair<const std::string, BridgeType>*> types_;  ///< the shortest first
  World world_;
  std::vector<Entity> cells_;
  SurveyMemory memory_;
  std::optional<Survey> survey_;
  BridgeWorks works_;
};

}  // namespace orrery::maps
