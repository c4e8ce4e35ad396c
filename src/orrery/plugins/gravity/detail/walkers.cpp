#include <orrery/plugins/gravity/detail/systems.hpp>
#include <orrery/plugins/gravity/detail/walker_step.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery::detail::gravity {
namespace {

struct WalkerScratch {
  struct Candidate {
    Block block;
    Box box;
    float z;
    Layers hits;
  };
  std::vector<Candidate> all;
  std::vector<Block> near;
};

using Walkers = Query<Position, Velocity, Stride, Footing, const Walker, const WalkerInput,
                      const Box, Optional<const Collider>, Optional<const Drift>>;
template <class... Terms>
using Blocks = Query<const Position, const Box, Optional<const Velocity>, Optional<const Drift>,
                     Without<Walker>, Terms...>;

/// With no pull at all, up stays as it was.
Vec3 up_against(Vec3 pull, Vec3 before) {
  int axis = 1;
  for (const int other : {0, 2}) {
    if (magnitude(pull[other]) > magnitude(pull[axis])) axis = other;
  }
  if (pull[axis] == 0) return before != Vec3{} ? before : Vec3{0, 1, 0};
  Vec3 up;
  up[axis] = -sign(pull[axis]);
  return up;
}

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

void find_near(const Space& space, Position at, const Box& box, Layers hits, float travel,
               WalkerScratch& scratch) {
  const Rect reach = box.at(at).grown(box.size + Vec2{travel, travel});
  scratch.near.clear();
  for (auto [block, other, z, other_hits] : scratch.all) {
    const bool same_height = box.height <= 0 || other.height <= 0 ||
                             magnitude(z - at.z) < (box.height + other.height) / 2;
    if (!same_height || !hits.meets(other.layers) || !other_hits.meets(box.layers)) continue;
    if (space.wraps(0) || space.wraps(1)) {
      block.rect = other.at(Position::at(at.xy() + space.offset(at.xy(), block.rect.center())));
    }
    if (block.rect.joined(block.rect.moved(-block.moved)).overlaps(reach)) {
      scratch.near.push_back(block);
    }
  }
  add_edges(space, reach, scratch.near);
}

void move_walkers(Time time, Resource<const Pull> pull, Resource<const Space> space,
                  Resource<const SolidTiles> tiles, Walkers walkers,
                  Blocks<const Platform> platforms,
                  Blocks<const Collider, Without<Platform>> colliders, Cache<WalkerScratch> scratch,
                  Emit<Leapt> leapt, Emit<LeftGround> left, Emit<Landed> landed,
                  Emit<BeganStanding> stood, Emit<Crushed> crushed) {
  if (walkers.empty()) return;
  const auto moved_by = [&](const Velocity* velocity, const Drift* drift) {
    if (velocity == nullptr) return Vec2{};
    return (velocity->xy() + (drift != nullptr ? drift->velocity : Vec2{})) * time.dt();
  };
  scratch->all.clear();
  platforms.each([&](Entity entity, const Position& at, const Box& box, const Velocity* velocity,
                     const Drift* drift, const Platform& platform) {
    const Block block{entity, box.at(at), moved_by(velocity, drift), platform.one_way};
    scratch->all.push_back({block, box, at.z, Layers::all});
  });
  colliders.each([&](Entity entity, const Position& at, const Box& box, const Velocity* velocity,
                     const Drift* drift, const Collider& collider) {
    // A loose crate bears a walker, and from the side is left for Collision to push.
    const bool loose = velocity != nullptr && collider.mass != Collider::immovable;
    const Block block{entity, box.at(at), moved_by(velocity, drift), loose};
    scratch->all.push_back({block, box, at.z, collider.hits});
  });

  const SolidTiles no_tiles;
  const FootingMoments moments{leapt, left, landed, stood, time.tick};
  const float strength = length(pull->acceleration);
  walkers.each([&](Entity entity, Position& position, Velocity& velocity, Stride& stride,
                   Footing& footing, const Walker& walker, const WalkerInput& input, const Box& box,
                   const Collider* collider, const Drift* drift) {
    const Vec3 up = up_against(pull->acceleration, stride.up);
    if (up != stride.up) {
      moments.leave(entity, footing);
      stride = {.velocity = stride.velocity, .up = up, .climbing = stride.climbing && up.z == 0};
    }
    if (time.tick >= stride.drop_until) stride.dropped_through = {};
    if (input.jump) stride.jump_until = time.tick + time.ticks_in(walker.buffer_time) + 1;

    const Layers hits = collider != nullptr ? collider->hits : Layers::all;
    const Vec2 drifted = drift != nullptr ? drift->velocity * time.dt() : Vec2{};
    const float fastest = length(stride.velocity) + length(stride.carried) + walker.speed +
                          walker.climb_speed + speed_after(0, walker.jump_height, strength);
    const float travel = 4 * fastest * time.dt() + length(drifted) + 2 * walker.step_height + 1;
    find_near(*space, position, box, hits, travel, *scratch);

    const Terrain terrain(hits.meets(Layers::tiles) ? *tiles : no_tiles, *space);
    const float least_flat = cos(clamp(walker.max_slope, 0, degrees(85))) - 1e-4F;
    WalkerBody body{terrain, scratch->near, position.xy(),      box.half() * 2,
                    up.xy(), least_flat,    walker.step_height, stride.dropped_through};
    if (const auto way = terrain.way_out(body.box(), length(box.size))) body.center += *way;

    const Vec3 from = to_vec3(body.center, position.z);
    WalkerStep step{entity, walker, input, stride, footing, body, moments, time, strength};
    step.ride();
    for (const Block& block : body.blocks) {
      const Vec2 margin{2 * touch_depth, 2 * touch_depth};
      const bool presses = !block.one_way && block.moved != Vec2{};
      if (presses && block.rect.grown(-margin).overlaps(body.box()))
        crushed({entity, block.entity});
    }
    if (drift != nullptr) body.slide(drifted);
    if (up.z == 0) {
      step.from_the_side();
    } else {
      step.from_above(position.z, pull->ground + box.height / 2);
    }
    velocity = Velocity::of((body.center - from.xy() - drifted) / time.dt(),
                            (position.z - from.z) / time.dt());
    position.set_xy(space->wrapped(body.center));
  });
}

}  // namespace

void install_walkers(Setup& setup) { setup.add(after<Motion>(System("walkers", move_walkers))); }

}  // namespace orrery::detail::gravity
