#include <orrery/plugins/gravity/detail/surroundings.hpp>

#include <algorithm>
#include <array>

namespace orrery::detail::gravity {
namespace {

/// A longer row of crates does not yield.
constexpr std::size_t longest_row = 16;

void add_edges(const Space& space, const Rect& reach, std::vector<Block>& blocks) {
  const Rect bounds = space.bounds();
  for (int axis = 0; axis < 2; ++axis) {
    if (space.edges[axis] != orrery::Edge::stop || space.size[axis] <= 0) continue;
    Rect low = reach.grown(reach.size());
    Rect high = low;
    low.max[axis] = bounds.min[axis];
    high.min[axis] = bounds.max[axis];
    if (reach.min[axis] < bounds.min[axis]) blocks.push_back({.rect = low});
    if (reach.max[axis] > bounds.max[axis]) blocks.push_back({.rect = high});
  }
}

/// The side of one box that another is beyond, or least far within.
struct Facing {
  Facing(const Rect& from, const Rect& to) {
    const Vec2 gaps = greater(to.min - from.max, from.min - to.max);
    const int axis = gaps.x > gaps.y ? 0 : 1;
    way[axis] = to.center()[axis] > from.center()[axis] ? 1 : -1;
    gap = gaps[axis];
    abreast = gaps[1 - axis] < -touch_depth;
  }

  Vec2 way;
  float gap;
  bool abreast;
};

}  // namespace

void Surroundings::begin(const Space& space, const SolidTiles& tiles, const Ground& ground) {
  ground_ = &ground;
  space_ = space;
  tiles_ = &tiles;
  things.clear();
}

TileQuery Surroundings::terrain_for(Layers hits, float z) const {
  if (!hits.meets(Layers::tiles)) return TileQuery(no_tiles_, space_);
  return TileQuery(*tiles_, space_).with_land(*ground_, z);
}

Surroundings::Thing& Surroundings::thing(Entity entity) {
  return *std::ranges::find(things, entity, [](const Thing& one) { return one.block.entity; });
}

void Surroundings::gather(const Rect& reach, const Box& box, float z, Layers hits,
                          std::vector<Block>& blocks) const {
  blocks.clear();
  const Vec2 center = reach.center();
  for (const Thing& other : things) {
    const bool same_height =
        box.height <= 0 || other.box.height <= 0 ||
        magnitude(other.z - z) < (box.height + other.box.height) / 2 - touch_depth;
    if (!same_height || !hits.meets(other.box.layers) || !other.hits.meets(box.layers)) continue;
    Block block = other.block;
    if (space_.wraps(0) || space_.wraps(1)) {
      block.rect = other.box.at(Position::at(center + space_.offset(center, block.rect.center())));
    }
    if (block.rect.joined(block.rect.moved(-block.moved)).overlaps(reach)) blocks.push_back(block);
  }
  add_edges(space_, reach, blocks);
}

template <class Move>
auto Surroundings::rehearse(const Thing& crate, Vec2 up, float reach, const Move& move) {
  const Rect start = crate.start();
  gather(start.grown(Vec2{reach, reach} + crate.box.half()), crate.box, crate.z, crate.hits,
         near_crate_);
  for (Block& block : near_crate_) {
    if (block.loose) block.rect = block.rect.moved(-block.moved);
  }
  const TileQuery terrain = terrain_for(crate.hits, crate.z);
  WalkerBody body{terrain, near_crate_, start.center(), start.size(), up, 1, 0, crate.block.entity};
  return move(body);
}

void Surroundings::foresee(Block& block, const Visitor& walker, float stride) {
  const Thing& crate = thing(block.entity);
  const Rect start = block.rect.moved(-block.moved);
  const Facing facing(walker.box.at(walker.at), start);
  const float mass = walker.collider != nullptr ? walker.collider->mass : 0;
  const bool beside = dot(facing.way, walker.up) == 0;
  const bool light = mass == Collider::immovable || crate.mass <= mass;
  rehearse(crate, walker.up, length(block.moved) + stride, [&](WalkerBody& body) {
    WalkerBody pushed = body;
    block.one_way = walker.collider == nullptr || (light && !pushed.move(facing.way * stride));
    const Vec2 from = body.center;
    const Vec2 normals = body.slide(block.moved);
    if (normals != Vec2{}) block.moved = body.center - from;
    // Were the walker to follow it as it strikes, it would drive on what it strikes, however heavy.
    if (beside && dot(normals, facing.way) < -0.9F) {
      block.moved -= facing.way * dot(block.moved, facing.way);
    }
  });
  block.rect = start.moved(block.moved);
  if (!block.one_way && facing.gap > 0 && facing.gap <= touch_depth && beside) {
    // To Collision they touch already, and closing the gap would be a strike.
    block.rect = block.rect.joined(block.rect.moved(facing.way * -facing.gap));
  }
}

std::span<const Block> Surroundings::around(const Visitor& walker, float travel, float stride) {
  const Rect reach = walker.box.at(walker.at).grown(walker.box.size + Vec2{travel, travel});
  const Layers hits = walker.collider != nullptr ? walker.collider->hits : Layers::all;
  gather(reach, walker.box, walker.at.z, hits, near_walker_);
  for (Block& block : near_walker_) {
    if (block.loose) foresee(block, walker, stride);
  }
  return near_walker_;
}

void Surroundings::shove(const Visitor& walker, const Rect& box, Vec2 intent, Vec3& velocity) {
  for (const Block& block : near_walker_) {
    if (!block.loose || block.one_way) continue;
    const Facing facing(box, block.rect);
    const Vec2 way = facing.way;
    if (facing.gap > touch_depth || !facing.abreast || dot(intent, way) <= 0) continue;

    // Crates that touch in a row go as one, unless the last is against a wall.
    std::array<Thing*, longest_row> row{};
    std::size_t count = 0;
    float mass = 0;
    Thing* next = &thing(block.entity);
    while (next != nullptr && next->block.loose && count < row.size()) {
      row[count++] = next;
      mass += next->mass;
      const auto touch = rehearse(*next, walker.up, 2 * touch_depth,
                                  [&](WalkerBody& body) { return body.move(way * touch_depth); });
      if (!touch || dot(touch->normal, way) > -0.9F) {
        next = nullptr;
      } else if (touch->entity) {
        next = &thing(touch->entity);
      } else {
        break;
      }
    }
    if (next != nullptr) continue;
    const float speed = dot(row[0]->velocity + row[0]->shove, way);
    if (speed < 0) continue;  // it is coming at the walker, and Collision will stop it

    const float own = walker.collider->mass;
    const float share = own == Collider::immovable ? 1 : own / (own + mass);
    const float gain = greater(0, dot(intent, way) - speed) * share;
    for (Thing* crate : std::span(row).first(count)) crate->shove += way * gain;
    velocity += to_vec3(way * (lesser(dot(intent, way), speed + gain) - dot(velocity.xy(), way)));
  }
}

}  // namespace orrery::detail::gravity
