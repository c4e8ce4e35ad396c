#include "road_search.hpp"

#include <algorithm>
#include <queue>

namespace orrery::maps {
namespace {

// Costs, as lengths in cells. A new road costs from 1 to 2.4 on level ground.
constexpr float shared_cost = 0.9F;
constexpr float ford_cost = 2.5F;
constexpr float bridge_cost = 12;
constexpr float deck_cost = 4.5F;
constexpr std::array<float, 3> turn_costs{0, 0.3F, 3};  // by eighths of a circle

/// The Grid's directions, anticlockwise from the east.
constexpr std::array<int, 8> compass{0, 4, 1, 5, 2, 6, 3, 7};

/// A* over cells and headings. Each state carries the heights that the road could have there, given
/// the grade and all that it has passed, so a line that is found can be levelled.
class RoadSearch {
 public:
  RoadSearch(const Worksite& site, const RoadQuest& quest)
      : site_(site),
        land_(site.land()),
        quest_(quest),
        labels_(land_.grid.size() * 8),
        refused_(labels_.size()) {}

  std::vector<Waypoint> run() {
    for (int heading = 0; heading < 8; ++heading) {
      offer(quest_.from, heading,
            {.cost = 0, .leeway = site_[quest_.from].leeway, .height = land_.heights[quest_.from]});
    }
    while (!frontier_.empty()) {
      const int state = frontier_.top().second;
      frontier_.pop();
      if (std::exchange(labels_[state].is_settled, true)) continue;
      if (state / 8 == quest_.to) return road_to(state);
      const bool is_wading = land_.is_wet(state / 8);
      for (int turn = -2; turn <= 2; ++turn) {
        const int heading = (state + turn + 8) % 8;
        // Turning in a brook is dear, or a road would follow its bed.
        const float cost = labels_[state].cost + turn_costs[std::abs(turn)] * (is_wading ? 4.F : 1);
        try_step(state, heading, cost);
        if (!is_wading) try_bridges(state, heading, cost + turn_costs[std::abs(turn)]);
      }
    }
    return {};
  }

 private:
  struct Label {
    float cost = std::numeric_limits<float>::infinity();
    Leeway leeway;
    int height = 0;  ///< of a road that keeps as near to the land as it can; it sets the cost
    int before = -1;
    int corner = no_cell;
    bool by_bridge = false;
    bool is_settled = false;
  };

  void offer(int cell, int heading, const Label& label) {
    Label& known = labels_[cell * 8 + heading];
    if (known.is_settled || label.cost >= known.cost) return;
    known = label;
    const Grid& grid = land_.grid;
    const float left = length(to_vec2(grid.numbered(cell) - grid.numbered(quest_.to)));
    frontier_.emplace(label.cost + left * shared_cost, cell * 8 + heading);
  }

  [[nodiscard]] bool is_open(int cell) const {
    return !site_[cell].is_barred && !quest_.shunned.contains(cell);
  }

  /// Whether the road has just been there, perhaps at another height.
  [[nodiscard]] bool has_passed(int state, int cell, int corner) const {
    for (int back = 0; back < 10 && state >= 0; ++back, state = labels_[state].before) {
      const int then = labels_[state].corner;
      if (state / 8 == cell || then == cell || state / 8 == corner) return true;
      if (back > 0 && corner != no_cell && then == corner) return true;
    }
    return false;
  }

  [[nodiscard]] float in_cells(int steps) const {
    return static_cast<float>(std::abs(steps)) /
           (static_cast<float>(land_.steps_per_metre) * land_.grid.side);
  }

  [[nodiscard]] float digging_cost(int steps) const {
    const float depth = in_cells(steps);
    return quest_.thrift * depth * (10 + 70 * depth);
  }

  void try_step(int state, int heading, float cost) {
    const Label& last = labels_[state];
    const int from = state / 8;
    const int direction = compass[heading];
    const int to = land_.beside(from, direction);
    if (to == no_cell || cost + shared_cost >= labels_[to * 8 + heading].cost || !is_open(to))
      return;
    const bool is_diagonal = direction >= 4;
    const int rise = is_diagonal ? quest_.grade.diagonal : quest_.grade.straight;
    const int corner = is_diagonal ? land_.corner(from, to) : no_cell;
    Leeway leeway = last.leeway;
    Leeway near_corner;
    if (is_diagonal && !is_open(corner)) return;
    if (is_diagonal && site_[corner].is_fixed)
      near_corner = site_[corner].leeway.grown(quest_.grade.straight);
    leeway = leeway.within(near_corner);
    if (leeway.is_empty()) return;
    leeway = leeway.grown(rise).within(near_corner).within(site_[to].leeway);
    if (leeway.is_empty()) return;

    const int wished = std::clamp(land_.heights[to], last.height - rise, last.height + rise);
    const int height = std::clamp(wished, leeway.low, leeway.high);
    const float run = is_diagonal ? 1.4142F : 1;
    // Where the height is forced, the stretch before has to be dug to meet it.
    cost += 2 * digging_cost(height - wished);
    if ((site_[from].laid >> direction & 1) != 0) {
      cost += run * shared_cost;
    } else {
      const float steepness = in_cells(wished - last.height) / run / quest_.grade.slope;
      // The noise stands for fields and woods, and keeps a road on a plain from looking ruled.
      cost += run * (1.7F + 0.7F * smooth_noise(land_.grid.numbered(to), 4.5F, 7) +
                     0.9F * steepness * steepness);
      cost += digging_cost(height - land_.heights[to]) * (to == quest_.to ? 6.F : 1);
      if (is_diagonal) cost += digging_cost((height + last.height) / 2 - land_.heights[corner]) / 8;
      for (const int cell : {corner, to}) {
        if (cell != no_cell && land_.is_wet(cell))
          cost += ford_cost * (land_.is_wet(from) ? 3.F : 1);
      }
      if (land_.is_at_edge(to)) cost += 2;
      if (cost >= labels_[to * 8 + heading].cost || has_passed(state, to, corner)) return;
    }
    offer(to, heading, {cost, leeway, height, state, corner});
  }

  /// A bridge's ends keep the height that the land has, so the plugin judges the final site.
  void try_bridges(int state, int heading, float cost) {
    const Label& last = labels_[state];
    const int from = state / 8;
    const int start = land_.heights[from];
    if (last.leeway.within({start, start}).is_empty()) return;
    const int direction = compass[heading];
    const bool is_diagonal = direction >= 4;
    const int rise = is_diagonal ? quest_.grade.diagonal : quest_.grade.straight;
    cost += 2 * digging_cost(last.height - start);
    int to = land_.beside(from, direction);
    bool is_worth_it = false;
    for (int cells = 2; cells <= site_.longest_bridge() && to != no_cell; ++cells) {
      is_worth_it = is_worth_it || land_.is_wet(to) || land_.heights[to] < start - rise;
      to = land_.beside(to, direction);
      if (to == no_cell || land_.is_wet(to) || !is_open(to)) continue;
      const int end = land_.heights[to];
      if (std::abs(end - start) > rise * cells) continue;
      const float run = static_cast<float>(cells) * (is_diagonal ? 1.4142F : 1);
      const bool is_built = site_.has_bridge(from, to);
      const float total = cost + (is_built ? run * shared_cost : bridge_cost + run * deck_cost);
      if (total >= labels_[to * 8 + heading].cost) continue;
      if (!is_built) {
        std::uint32_t& refused = refused_[from * 8 + heading];
        if (!is_worth_it || last.by_bridge || (refused >> cells & 1) != 0) continue;
        if (site_.bridge_type(from, to) == nullptr) refused |= 1U << cells;
        if ((refused >> cells & 1) != 0 || has_passed(state, to, no_cell)) continue;
      }
      offer(to, heading, {total, {end, end}, end, state, no_cell, true});
    }
  }

  [[nodiscard]] std::vector<Waypoint> road_to(int state) const {
    std::vector<Waypoint> road;
    for (; state >= 0; state = labels_[state].before)
      road.push_back({state / 8, labels_[state].by_bridge});
    std::ranges::reverse(road);
    return road;
  }

  using Waiting = std::pair<float, int>;
  const Worksite& site_;
  const Land& land_;
  const RoadQuest& quest_;
  std::vector<Label> labels_;           ///< eight for each cell, in the order of the compass
  std::vector<std::uint32_t> refused_;  ///< for each label, a bit for each length of bridge
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> frontier_;
};

}  // namespace

std::vector<Waypoint> find_road(const Worksite& site, const RoadQuest& quest) {
  return RoadSearch(site, quest).run();
}

}  // namespace orrery::maps
