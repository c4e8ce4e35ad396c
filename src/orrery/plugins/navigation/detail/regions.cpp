#include <orrery/plugins/navigation/detail/regions.hpp>

namespace orrery::detail {
namespace {

/// Near the middle, and where the going is good, since that is where paths will run.
int heart_among(const PathGraph& graph, std::span<const int> members) {
  Int2 sum;
  for (const int node : members) sum = sum + graph.grid.numbered(node);
  const Vec2 middle = to_vec2(sum) / static_cast<float>(members.size());
  return std::ranges::min(members, {}, [&](int node) {
    const Vec2 off = to_vec2(graph.grid.numbered(node)) - middle;
    return std::pair(graph.costs[node] * (dot(off, off) + 16), node);
  });
}

}  // namespace

void Regions::divide(const PathGraph& graph, int block) {
  constexpr int unseen = -2;
  constexpr int seen = -3;
  std::vector<int>& hearts = blocks_[block].hearts;
  hearts.clear();
  std::size_t open = 0;
  graph.each_in_block(block, [&](int node, Int2 /*cell*/) {
    heart_[node] = graph.is_open(node) ? unseen : -1;
    open += graph.is_open(node) ? 1 : 0;
  });
  std::array<int, Survey::block_side * Survey::block_side> room;
  graph.each_in_block(block, [&](int first, Int2 /*cell*/) {
    if (heart_[first] != unseen) return;
    std::size_t count = 0;
    room[count++] = first;
    heart_[first] = seen;
    for (std::size_t next = 0; next < count && count < open; ++next) {
      graph.each_step(room[next], [&](int node, int /*direction*/) {
        if (heart_[node] != unseen) return;  // which only this block's nodes are
        heart_[node] = seen;
        room[count++] = node;
      });
    }
    const std::span<const int> members(room.data(), count);
    const int heart = measured_ ? heart_among(graph, members) : first;
    for (const int node : members) heart_[node] = heart;
    hearts.push_back(heart);
    open -= count;
  });
}

template <bool backwards>
void Regions::measure(const PathGraph& graph, Frontier& frontier, int heart) {
  frontier.begin(heart_.size());
  frontier.push(heart, -1, 0, 0);
  for (int node = frontier.pop(); node >= 0; node = frontier.pop()) {
    const double so_far = frontier.cost(node);
    (backwards ? to_heart_ : from_heart_)[node] = static_cast<float>(so_far);
    graph.each_way<backwards>(node, [&](int next, double cost, const DeckLink* link) {
      if (link == nullptr && heart_[next] == heart && frontier.improves(next, so_far + cost))
        frontier.push(next, node, so_far + cost, 0);
    });
  }
}

void Regions::find_doors(const PathGraph& graph, int block) {
  std::vector<Door>& doors = blocks_[block].doors;
  doors.clear();
  graph.each_in_block(block, [&](int node, Int2 cell) {
    const auto is_inner = [](int at) { return (at + 1) % Survey::block_side > 1; };
    if (is_inner(cell.x) && is_inner(cell.y)) return;
    graph.each_step(node, [&](int next, int direction) {
      if (heart_[next] == heart_[node]) return;
      if (!measured_ && !doors.empty() && doors.back().from == heart_[node] &&
          doors.back().to == heart_[next])
        return;
      const float cost =
          measured_ ? to_heart_[node] + static_cast<float>(graph.step_cost(node, next, direction)) +
                          from_heart_[next]
                    : 0;
      const auto known = std::ranges::find_if(doors, [&](const Door& door) {
        return door.from == heart_[node] && door.to == heart_[next];
      });
      if (known == doors.end()) {
        doors.push_back({heart_[node], heart_[next], cost});
      } else {
        known->cost = lesser(known->cost, cost);
      }
    });
  });
}

void Regions::find_islands(const PathGraph& graph) {
  const auto root_of = [&](int heart) {
    while (island_[heart] != heart) heart = island_[heart] = island_[island_[heart]];
    return heart;
  };
  const auto join = [&](int a, int b) {
    const auto [low, high] = std::pair<int, int>(std::minmax({root_of(a), root_of(b)}));
    island_[high] = low;
  };
  for (const Block& block : blocks_) {
    for (const int heart : block.hearts) island_[heart] = heart;
  }
  for (const Block& block : blocks_) {
    for (const Door& door : block.doors) {
      if (door.from < door.to) join(door.from, door.to);
    }
  }
  for (const DeckLink& link : graph.links) join(heart_[link.from], heart_[link.to]);
  for (const Block& block : blocks_) {
    for (const int heart : block.hearts) island_[heart] = root_of(heart);
  }
}

void Regions::update(const PathGraph& graph, Frontier& frontier) {
  if (version_ == graph.version) return;
  if (heart_.size() != graph.costs.size() || blocks_.size() != graph.block_versions.size() ||
      (!measured_ && !graph.uniform)) {
    *this = {};
    measured_ = !graph.uniform;
    blocks_.resize(graph.block_versions.size());
    heart_.resize(graph.costs.size(), -1);
    island_.resize(heart_.size());
    to_heart_.resize(measured_ ? heart_.size() : 0);
    from_heart_.resize(to_heart_.size());
    corridor_.resize(to_heart_.size());
  }
  std::vector<bool> needs_doors(blocks_.size());
  std::vector<int> changed;
  for (int block = 0; std::cmp_less(block, blocks_.size()); ++block) {
    if (graph.block_versions[block] <= version_) continue;
    changed.push_back(block);
    divide(graph, block);
    const Int2 at{block % graph.blocks.x, block / graph.blocks.x};
    for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, graph.blocks.y - 1); ++y) {
      for (int x = std::max(at.x - 1, 0); x <= std::min(at.x + 1, graph.blocks.x - 1); ++x)
        needs_doors[y * graph.blocks.x + x] = true;
    }
  }
  for (const int block : measured_ ? changed : std::vector<int>()) {
    for (const int heart : blocks_[block].hearts) {
      measure<false>(graph, frontier, heart);
      measure<true>(graph, frontier, heart);
    }
  }
  for (int block = 0; std::cmp_less(block, blocks_.size()); ++block) {
    if (needs_doors[block]) find_doors(graph, block);
  }
  find_islands(graph);
  version_ = graph.version;
}

template <class Visit>
void Regions::each_door(const PathGraph& graph, int heart, Visit visit) const {
  for (const Door& door : blocks_[graph.block_of(graph.grid.numbered(heart))].doors) {
    if (door.from == heart) visit(door.to, door.cost);
  }
  for (const DeckLink& link : graph.links) {
    if (heart_[link.from] == heart)
      visit(heart_[link.to], to_heart_[link.from] + link.cost + from_heart_[link.to]);
  }
}

int Regions::mark_corridor(const PathGraph& graph, Frontier& frontier, int start, int goal) {
  const Int2 aim = graph.grid.numbered(heart_[goal]);
  frontier.begin(heart_.size());
  frontier.push(heart_[start], -1, 0, 0);
  int settled = 1;
  for (int heart = frontier.pop(); heart != heart_[goal]; heart = frontier.pop(), ++settled) {
    each_door(graph, heart, [&](int next, float cost) {
      const double total = frontier.cost(heart) + cost;
      if (frontier.improves(next, total))
        frontier.push(next, heart, total, graph.estimate(next, aim));
    });
  }
  ++corridors_;
  for (int heart = heart_[goal]; heart >= 0; heart = frontier.parent(heart)) {
    corridor_[heart] = corridors_;
    each_door(graph, heart, [&](int next, float /*cost*/) { corridor_[next] = corridors_; });
  }
  return settled;
}

}  // namespace orrery::detail
