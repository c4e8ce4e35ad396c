// The land as it is being made, which each stage of the map maker adds to. Cells go by their
// numbers in the Grid.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/plugins/board/grid.hpp>

namespace orrery::maps {

inline constexpr int no_cell = -1;

enum class Water : std::uint8_t { none, brook, stream, river, lake, sea };
inline constexpr std::array<std::string_view, 5> water_names{"brook", "stream", "river", "lake",
                                                             "sea"};
inline std::string name_of(Water water) {
  return std::string(water_names[static_cast<int>(water) - 1]);
}

// Widths, in cells.
inline constexpr float road_width = 0.25F;
constexpr float width_of(Water size) {
  return size == Water::brook ? 0.2F : size == Water::stream ? 0.35F : 0.6F;
}

/// The sea or a lake. All its cells have one height.
struct StillWater {
  Water kind = Water::lake;
  std::vector<int> cells;
  bool is_closed = false;  ///< nothing flows out of it
};

struct Watercourse {
  Water size = Water::brook;
  std::vector<int> path;  ///< downstream
};

struct Road {
  std::vector<int> path;
  bool fords = false;
};

struct Crossing {
  std::string type;
  int from = 0;
  int to = 0;
};

struct Land {
  Grid grid;
  /// Heights are whole steps, so that what holds for them holds for the numbers in the level.
  int steps_per_metre = 1;
  std::vector<int> heights;

  std::vector<StillWater> stills;
  std::vector<int> still;            ///< of each cell: which of those, or -1
  std::vector<Water> water;          ///< of each cell, once the Board has laid the watercourses
  std::vector<Watercourse> courses;  ///< the smaller first

  std::vector<std::string> kinds;
  std::vector<std::uint8_t> ground;  ///< of each cell: which of those

  std::map<std::string, int> places;
  std::vector<Road> roads;
  std::vector<Crossing> bridges;
  std::string credit;

  [[nodiscard]] float metres(int cell) const {
    return static_cast<float>(static_cast<double>(heights[cell]) / steps_per_metre);
  }
  [[nodiscard]] int steps(float length) const;
  [[nodiscard]] bool is_wet(int cell) const { return water[cell] != Water::none; }
  [[nodiscard]] bool is_at_edge(int cell) const;
  /// In one of the Grid's eight directions; `no_cell` off the map.
  [[nodiscard]] int beside(int cell, int direction) const {
    const Int2 next = grid.neighbour(grid.numbered(cell), direction);
    return grid.holds(next) ? grid.number_of(next) : no_cell;
  }
  /// Those of the eight that are on the map.
  void each_neighbour(int cell, FunctionRef<void(int)> visit) const;
  /// The cells that a way or a bridge covers between two others. For neighbours across a corner,
  /// that is one of the two beside it.
  [[nodiscard]] std::vector<int> between(int from, int to) const;
  [[nodiscard]] int corner(int from, int to) const;
  /// `start`, and all that join it by neighbours that `takes`. That is asked at each meeting, so it
  /// must remember what it has taken, and that `start` is.
  [[nodiscard]] std::vector<int> spread(int start, FunctionRef<bool(int)> takes) const;
  /// Puts the cells under still water at that height.
  void flood(StillWater body, int height);
};

/// Rise over run at a cell, for heights in metres.
Vec2 gradient_at(const Grid& grid, const std::vector<float>& metres, Int2 cell);
/// From -1 to 1, with hills about `wavelength` cells apart.
float smooth_noise(Int2 cell, float wavelength, int seed);

}  // namespace orrery::maps
