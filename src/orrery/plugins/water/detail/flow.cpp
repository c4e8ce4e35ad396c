#include <orrery/plugins/water/detail/flow.hpp>

#include <algorithm>
#include <cstring>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail {
namespace {

constexpr int tile_side = WaterTile::side;
constexpr std::array<Int2, 4> tile_ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
/// Metres. Less does not flow.
constexpr float clinging = 1e-4F;
/// The share of a cell that water may cross in a step. At a quarter, four sides cannot overdraw it.
constexpr float farthest_share = 0.249F;

using Four = float __attribute__((vector_size(16)));
Four most(Four x, float low) { return x > low ? x : Four{} + low; }
Four least(Four x, float high) { return x < high ? x : Four{} + high; }

/// A tile's cells, with two more from each neighbour.
struct Padded {
  static constexpr int stride = tile_side + 4;
  static constexpr int index(int x, int z) { return (z + 2) * stride + x + 2; }

  [[gnu::flatten]] Padded(const WaterSheet& sheet, std::size_t tile,
                          const std::array<int, 4>& beside, WaterTile::Cells WaterTile::* field,
                          float outside) {
    cells.fill(outside);
    const auto copy = [&](int from, Int2 low, Int2 size, Int2 shift) {
      if (from < 0) return;
      for (int z = low.y; z < low.y + size.y; ++z)
        std::copy_n(&(sheet.tiles[from].*field)[z * tile_side + low.x], size.x,
                    &cells[index(low.x + shift.x, z + shift.y)]);
    };
    copy(static_cast<int>(tile), {}, {tile_side, tile_side}, {});
    copy(beside[0], {tile_side - 2, 0}, {2, tile_side}, {-tile_side, 0});
    copy(beside[1], {}, {2, tile_side}, {tile_side, 0});
    copy(beside[2], {0, tile_side - 2}, {tile_side, 2}, {0, -tile_side});
    copy(beside[3], {}, {tile_side, 2}, {0, tile_side});
  }
  /// That cell and the next three.
  Four operator[](int i) const {
    Four four;
    std::memcpy(&four, &cells[i], sizeof four);
    return four;
  }

  std::array<float, std::size_t{stride} * stride> cells;
};

bool is_wet_along(const WaterTile& tile, std::size_t way) {
  const int first = way == 1 ? tile_side - 1 : way == 3 ? tile_side * (tile_side - 1) : 0;
  const int step = way < 2 ? tile_side : 1;
  for (int i = 0; i < tile_side; ++i) {
    if (tile.depth[first + i * step] > clinging) return true;
  }
  return false;
}

}  // namespace

bool WaterFlow::is_spread(const WaterSheet& sheet) const {
  if (!std::ranges::equal(sheet.tiles, places_, {}, &WaterTile::at)) return false;
  for (std::size_t i = 0; i < sheet.tiles.size(); ++i) {
    const WaterTile& tile = sheet.tiles[i];
    bool stays =
        tile.is_pond || std::ranges::any_of(tile.depth, [](float depth) { return depth != 0; });
    for (std::size_t way = 0; way < 4; ++way) {
      const int beside = neighbours_[i][way];
      if (beside < 0 && is_wet_along(tile, way)) return false;
      stays = stays || (beside >= 0 && is_wet_along(sheet.tiles[beside], way ^ 1));
    }
    if (!stays) return false;
  }
  return true;
}

void WaterFlow::spread(WaterSheet& sheet, const Ground& ground) {
  const auto order = [](Int2 at) { return std::pair(at.y, at.x); };
  if (is_spread(sheet)) return;
  wanted_.clear();
  for (const WaterTile& tile : sheet.tiles) {
    for (std::size_t way = 0; way < 4; ++way) {
      if (is_wet_along(tile, way)) wanted_.push_back(tile.at + tile_ways[way]);
    }
  }
  std::ranges::sort(wanted_, {}, order);
  if (sheet.walls == Int2{}) {
    std::erase_if(sheet.tiles, [&](const WaterTile& tile) {
      return !tile.is_pond &&
             std::ranges::all_of(tile.depth, [](float depth) { return depth == 0; }) &&
             !std::ranges::binary_search(wanted_, order(tile.at), {}, order);
    });
  }
  for (const Int2 at : wanted_) {
    const bool is_outside =
        sheet.walls != Int2{} && (at.x < 0 || at.y < 0 || at.x * tile_side >= sheet.walls.x ||
                                  at.y * tile_side >= sheet.walls.y);
    if (!is_outside && sheet.tiles.size() < WaterSheet::most_tiles) sheet.tile(at, ground);
  }
  neighbours_.resize(sheet.tiles.size());
  crossings_.resize(sheet.tiles.size());
  places_.resize(sheet.tiles.size());
  for (std::size_t i = 0; i < sheet.tiles.size(); ++i) {
    places_[i] = sheet.tiles[i].at;
    for (std::size_t way = 0; way < 4; ++way) {
      const WaterTile* found = sheet.find(sheet.tiles[i].at + tile_ways[way]);
      neighbours_[i][way] = found != nullptr ? static_cast<int>(found - sheet.tiles.data()) : -1;
    }
  }
}

void WaterFlow::cross(const WaterSheet& sheet, std::size_t tile, WaterDrag drag, float pull,
                      float dt) {
  const std::array<int, 4>& beside = neighbours_[tile];
  const Padded bed(sheet, tile, beside, &WaterTile::bed, WaterTile::wall);
  const Padded depth(sheet, tile, beside, &WaterTile::depth, 0);
  const std::array flows{Padded(sheet, tile, beside, &WaterTile::flow_x, 0),
                         Padded(sheet, tile, beside, &WaterTile::flow_z, 0)};
  for (int axis = 0; axis < 2; ++axis) {
    const Padded& flow = flows[axis];
    const Padded& other = flows[1 - axis];
    const int on = axis == 0 ? 1 : Padded::stride;
    const int aside = axis == 0 ? Padded::stride : 1;
    const float pace = dt / sheet.cell[axis];
    const float pace_aside = dt / sheet.cell[1 - axis];
    const float fastest = farthest_share / pace;
    const float steepest = sheet.cell[axis];  // a cliff drives it no harder than a slope of 1
    const auto carried = [&](int i) {
      return most(flow[i], 0) * depth[i] + least(flow[i], 0) * depth[i + on];
    };
    for (int cell = 0; cell < tile_side * tile_side; cell += 4) {
      const int i = Padded::index(cell % tile_side, cell / tile_side);
      const Four crest = bed[i] < bed[i + on] ? bed[i + on] : bed[i];
      const Four over_here = (bed[i] - crest) + depth[i];
      const Four over_there = (bed[i + on] - crest) + depth[i + on];
      const Four over = over_here < over_there ? over_there : over_here;
      const Four weight = pace / most(depth[i] + depth[i + on], clinging);
      const Four drift = (other[i] + other[i - aside]) * (pace_aside / 2);
      const Four was = flow[i];
      const Four slope = over_here - over_there;
      const Four limit = over + steepest;
      Four speed =
          was + least(most(carried(i - on) + carried(i), 0) * weight, 1) * (flow[i - on] - was) +
          least(most(-carried(i) - carried(i + on), 0) * weight, 1) * (flow[i + on] - was) +
          most(drift, 0) * (flow[i - aside] - was) + most(-drift, 0) * (flow[i + aside] - was) +
          pull * pace *
              (slope > limit    ? limit
               : slope < -limit ? -limit
                                : slope);
      speed /=
          1 + dt * (drag.calm + drag.rough * (was < 0 ? -was : was) / most(over, WaterSheet::film));
      speed = over > clinging ? least(most(speed, -fastest), fastest) : Four{};
      const Four crossing =
          pace * (most(speed, 0) * most(over_here, 0) + least(speed, 0) * most(over_there, 0));
      std::memcpy(&crossings_[tile].speed[axis][cell], &speed, sizeof speed);
      std::memcpy(&crossings_[tile].depth[axis][cell], &crossing, sizeof crossing);
    }
  }
}

void WaterFlow::settle(WaterSheet& sheet, std::size_t tile) const {
  static constexpr Crossing none{};
  const auto crossing_at = [&](std::size_t way) -> const Crossing& {
    return neighbours_[tile][way] >= 0 ? crossings_[neighbours_[tile][way]] : none;
  };
  const Crossing& own = crossings_[tile];
  const Crossing& left = crossing_at(0);
  const Crossing& behind = crossing_at(2);
  WaterTile& cells = sheet.tiles[tile];
  for (int i = 0; i < tile_side * tile_side; ++i) {
    const float from_left =
        i % tile_side > 0 ? own.depth[0][i - 1] : left.depth[0][i + tile_side - 1];
    const float from_behind = i >= tile_side ? own.depth[1][i - tile_side]
                                             : behind.depth[1][i + tile_side * (tile_side - 1)];
    cells.depth[i] = greater(
        cells.depth[i] + ((from_left - own.depth[0][i]) + (from_behind - own.depth[1][i])), 0);
  }
  cells.flow_x = own.speed[0];
  cells.flow_z = own.speed[1];
}

void WaterFlow::step(WaterSheet& sheet, const Ground& ground, WaterDrag drag, float pull,
                     float dt) {
  const ProfileZone zone("water.flow");
  float deepest = 0;
  float fastest = 0;
  for (const WaterTile& tile : sheet.tiles) {
    for (std::size_t i = 0; i < tile.depth.size(); ++i) {
      deepest = greater(deepest, tile.depth[i]);
      fastest = greater(fastest, greater(magnitude(tile.flow_x[i]), magnitude(tile.flow_z[i])));
    }
  }
  constexpr float most_steps = 32;
  const float cell = lesser(sheet.cell.x, sheet.cell.y);
  const float wave = square_root(pull * deepest);
  const float needed =
      greater(1.2F * fastest / farthest_share, 2 * (wave + fastest / 2)) * dt / cell;
  const int steps = static_cast<int>(clamp_number(needed + 1, 1, most_steps));
  // Past that, waves are slowed to what the grid can carry.
  const float slowed = lesser(most_steps * cell / (2 * wave * dt + 1e-9F), 1);
  for (int round = 0; round < steps; ++round) {
    if (round % 4 == 0) spread(sheet, ground);
    const bool threaded = sheet.tiles.size() > 128;
    in_pieces(sheet.tiles.size(), 32, threaded,
              [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
                for (std::size_t i = begin; i < end; ++i)
                  cross(sheet, i, drag, pull * slowed * slowed, dt / static_cast<float>(steps));
              });
    for (std::size_t i = 0; i < sheet.tiles.size(); ++i) settle(sheet, i);
  }
}

}  // namespace orrery::detail
