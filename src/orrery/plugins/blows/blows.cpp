#include <orrery/plugins/blows/blows.hpp>

#include <orrery/game/owners.hpp>
#include <orrery/plugins/shots/detail/systems.hpp>
#include <orrery/plugins/space/spatial.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

void detonate(Commands<Detonate> orders, Owners owners, Lookup<const Position> positions,
              Lookup<const ProjectileState> shots, Emit<Blow> blows) {
  for (const auto& [order, player] : orders) {
    const Position* at = positions.get(order.entity);
    const ProjectileState* shot = shots.get(order.entity);
    const Entity by = shot != nullptr && shot->shooter ? shot->shooter : order.entity;
    if (at == nullptr || !(order.radius > 0 && order.energy > 0) || !owners.may_command(player, by))
      continue;
    blows({Blow::Kind::blast, at->xyz(), {}, order.energy, order.radius, by});
  }
}

void feel(On<Blow> blow, Resource<const Space> space, Resource<const SolidTiles> tiles,
          Provided<Ground> ground, Spatial spatial, Lookup<const Position> positions,
          Lookup<const Box> boxes, Notice<Struck> struck) {
  if (blow->target) struck({blow->target, blow->by, blow->kind, blow->energy, blow->direction});
  if (blow->kind != Blow::Kind::blast || !struck.is_heeded()) return;
  // From a little above the ground, so that a rise of the land gives no shelter.
  constexpr float knee = 0.5F;
  const bool is_side_view = ground->side_step() > 0;
  Vec3 from = blow->point;
  if (is_side_view) {
    from.y = greater(from.y, ground->side_height({from.x, from.z}) + knee);
  } else {
    from.z += knee;
  }
  const TileQuery terrain(*tiles, *space);
  const Entity casing = ground->ray(from, from, {}).value_or(GroundHit{}).thing;
  for (const FoundBox& found : spatial.around(blow->point.xy(), blow->radius, {.solid = true})) {
    const float z = positions.get(found.entity)->z;
    const float height = boxes.get(found.entity)->height;
    const float above = height > 0 ? greater(magnitude(z - blow->point.z) - height / 2, 0) : 0;
    const float share = 1 - length(Vec2{found.distance, above}) / blow->radius;
    const Vec2 nearest = greater(lesser(blow->point.xy(), found.rect.max), found.rect.min);
    // It stops short, since the box may itself be a wall of the board.
    Vec3 to = to_vec3(mix(from.xy(), nearest, 0.99F), z);
    if (is_side_view) {
      to.y = greater(to.y, ground->side_height({to.x, z}) + knee);
    } else {
      to.z = greater(z, ground->height(nearest)) + knee;
    }
    if (!(share > 0) || found.entity == blow->target ||
        detail::scenery_hit(*ground, terrain, from, to, {casing, found.entity}))
      continue;
    struck({found.entity, blow->by, blow->kind, blow->energy * share,
            to_vec3(normalized(found.rect.center() - blow->point.xy()))});
  }
}

}  // namespace

void Blows::install(Setup& setup) {
  // In this order and this late, so that any rule may both detonate and despawn an entity.
  setup.add(at_end_of(Phase::post_update, System("blows", feel)));
  setup.add(at_end_of(Phase::post_update, System("blasts", detonate)));
}

}  // namespace orrery
