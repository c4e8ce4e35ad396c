// Weights that fall along Z come down on the ground and on the tops of colliders, and those that
// fall along Y on the Land. This goes before Collision, which would push a box that had sunk into
// another out sideways.
#include <orrery/contracts/ground.hpp>
#include <orrery/plugins/gravity/detail/falls.hpp>
#include <orrery/plugins/gravity/detail/moments.hpp>
#include <orrery/plugins/gravity/detail/systems.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/tiles/sweep.hpp>

namespace orrery::detail::gravity {
namespace {

/// A weight, or a collider with a height, or both.
struct Piece {
  Entity entity;
  Position at;
  Box box;
  Collider collider;
  float speed;      ///< along Z
  float first_top;  ///< at the start of the tick
  float pull;       ///< down Z; zero if it is no weight
};

struct Pieces {
  std::vector<Piece> all;  ///< by `first_top`, so each comes after all that it may land on
};

bool may_bear(const Space& space, const Piece& lower, const Piece& upper) {
  if (lower.box.height <= 0 || !lower.collider.hits.meets(upper.box.layers) ||
      !upper.collider.hits.meets(lower.box.layers)) {
    return false;
  }
  const Vec2 offset = space.offset(lower.at.xy(), upper.at.xy());
  const Vec2 shared = lower.box.half() + upper.box.half() - greater(offset, -offset);
  return shared.x > touch_depth / 4 && shared.y > touch_depth / 4;
}

/// The highest of those that it began above, if that is above `height`, which it then raises.
const Piece* table_under(const Space& space, std::span<const Piece> earlier, const Piece& piece,
                         float& height) {
  const Piece* table = nullptr;
  if (piece.box.height <= 0) return table;
  for (const Piece& other : earlier) {
    if (other.first_top > piece.first_top - piece.box.height + touch_depth) break;
    const float top = other.at.z + other.box.height / 2;
    if (top <= height || !may_bear(space, other, piece)) continue;
    height = top;
    table = &other;
  }
  return table;
}

void stop_at_floors(Time time, Resource<const Pull> pull, Resource<const Space> space,
                    Cache<Falls> falls, Cache<Pieces> pieces,
                    Query<const Position, Optional<const Velocity>, Optional<const Box>,
                          Optional<const Collider>, Optional<const Weight>>
                        placed,
                    Lookup<Position> positions, Lookup<Velocity> velocities) {
  if (pull->acceleration.z == 0 || falls->all.empty()) return;
  const float dt = time.dt();
  std::vector<Piece>& all = pieces->all;
  all.clear();
  placed.each([&](Entity entity, const Position& at, const Velocity* velocity, const Box* box,
                  const Collider* collider, const Weight* weight) {
    const Fall* fall = weight != nullptr ? falls->of(entity) : nullptr;
    if (fall == nullptr && (collider == nullptr || box == nullptr || box->height <= 0)) return;
    const Box shape = box != nullptr ? *box : Box{{}};
    const float speed = velocity != nullptr ? velocity->z : 0;
    const float top = (fall != nullptr ? fall->position.z : at.z - speed * dt) + shape.height / 2;
    if (!(magnitude(top) < 1e15F)) return;
    all.push_back({entity, at, shape,
                   collider != nullptr ? *collider : Collider{.hits = Layers::none}, speed, top,
                   fall != nullptr ? -pull->acceleration.z * weight->scale : 0});
  });
  std::ranges::sort(all, {},
                    [](const Piece& piece) { return std::pair(piece.first_top, piece.entity); });

  for (std::size_t i = 0; i < all.size(); ++i) {
    Piece& piece = all[i];
    if (!(piece.pull > 0)) continue;
    float height = pull->ground;
    const Piece* table = table_under(*space, std::span(all).first(i), piece, height);
    const float lowest = height + piece.box.height / 2;
    if (piece.at.z > lowest) continue;

    Fall& fall = *falls->of(piece.entity);
    const float lift = table != nullptr ? table->speed : 0;
    const float fallen = fall.position.z - lowest;
    const float struck_at = speed_after(fall.velocity.z - lift, fallen + lift * dt, piece.pull);
    const float restitution =
        greater(piece.collider.restitution, table != nullptr ? table->collider.restitution : 0);
    const float bounce = clamp(restitution, 0, 1) * struck_at;
    piece.at.z = positions.get(piece.entity)->z = lowest;
    piece.speed = greater(piece.speed, lift + (bounce > piece.pull * dt / 2 ? bounce : 0));
    // Until Collision has swept it, its Velocity must tell the way that it came.
    const float way = lesser(-fallen / dt, greater(lift, 0));
    velocities.get(piece.entity)->z = way;
    fall.rebound = piece.speed - way;
    fall.floor = {table != nullptr ? table->entity : Entity{}, {0, 0, 1}, struck_at};
  }
}

/// It stands by the middle of its foot. What rises by more than `steepest` is a wall.
void stop_at_land(Time time, Resource<const Pull> pull, Provided<Ground> ground, Cache<Falls> falls,
                  Query<Position, Velocity, const Weight, Optional<const Box>,
                        Optional<const Collider>, Without<SelfMoved>, Without<Dormant>>
                      weights) {
  if (!(ground->side_step() > 0)) return;
  constexpr float steepest = 1.5F;
  weights.each([&](Entity entity, Position& at, Velocity& velocity, const Weight& weight,
                   const Box* box, const Collider* collider) {
    Fall* fall = falls->of(entity);
    const float down = -pull->acceleration.y * weight.scale;
    if (fall == nullptr || !(down > 0)) return;
    const float foot = box != nullptr ? box->half().y : 0;
    const float climb = steepest * length(Vec2{velocity.x, velocity.z}) * time.dt();
    const float before = ground->side_height({fall->position.x, fall->position.z}) + foot;
    float lowest = ground->side_height({at.x, at.z}) + foot;
    if (lowest > greater(before, fall->position.y) + climb + touch_depth) {
      at.x = fall->position.x;
      at.z = fall->position.z;
      velocity.x = velocity.z = 0;
      lowest = before;
    }
    const bool follows = fall->stood && fall->velocity.y <= 0 &&
                         fall->position.y <= before + touch_depth && at.y - lowest <= climb;
    if (at.y > lowest && !follows) return;
    const float fallen = fall->position.y - lowest;
    const float struck_at = follows ? 0 : speed_after(fall->velocity.y, fallen, down);
    const float bounce = collider != nullptr ? clamp(collider->restitution, 0, 1) * struck_at : 0;
    at.y = lowest;
    velocity.y = lesser(-fallen / time.dt(), 0);
    fall->rebound = (bounce > down * time.dt() / 2 ? bounce : 0) - velocity.y;
    fall->floor = {{}, {0, 1, 0}, struck_at};
  });
}

}  // namespace

void install_floors(Setup& setup) {
  setup.add(after<Motion>(System("floors", stop_at_floors)));
  setup.add(after<Motion>(System("weights on the land", stop_at_land)));
}

}  // namespace orrery::detail::gravity
