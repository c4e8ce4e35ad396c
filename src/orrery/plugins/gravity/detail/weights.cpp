// Ordinary movers get half of a tick's pull before Motion and half after it, which puts them on the
// true parabola at any tick rate.
#include <algorithm>

#include <orrery/game/owners.hpp>
#include <orrery/plugins/gravity/detail/falls.hpp>
#include <orrery/plugins/gravity/detail/moments.hpp>
#include <orrery/plugins/gravity/detail/systems.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery::detail::gravity {
namespace {

void leap_weights(Time time, Resource<const Pull> pull, Commands<Leap> leaps, Owners owners,
                  Lookup<const Weight> weights, Lookup<Velocity> velocities,
                  Lookup<Footing> footings, Notice<Leapt> leapt, Notice<LeftGround> left) {
  for (const auto& [leap, player] : leaps) {
    const auto& [entity, height] = leap;
    const Weight* weight = weights.get(entity);
    Footing* footing = footings.get(entity);
    Velocity* velocity = velocities.get(entity);
    if (weight == nullptr || footing == nullptr || velocity == nullptr) continue;
    if (!footing->standing || !owners.may_command(player, entity)) continue;
    const Vec3 down = pull->acceleration * weight->scale;
    const Vec3 up = -normalized(down);
    const float speed = speed_after(0, height, length(down));
    const Vec3 next = velocity->xyz() + up * (speed - dot(velocity->xyz(), up));
    *velocity = {next.x, next.y, next.z};
    *footing = {.since = time.tick};
    leapt.on_return({entity, speed});
    left.on_return({entity});
  }
}

void add_to(Velocity& velocity, Vec3 change) {
  velocity = {velocity.x + change.x, velocity.y + change.y, velocity.z + change.z};
}

void pull_weights(Time time, Resource<const Pull> pull, Cache<Falls> falls,
                  Query<const Position, Velocity, const Weight, const Footing, Without<SelfMoved>,
                        Without<Dormant>>
                      weights) {
  falls->all.clear();
  weights.each([&](Entity entity, const Position& at, Velocity& velocity, const Weight& weight,
                   const Footing& footing) {
    falls->all.push_back({entity, at.xyz(), velocity.xyz(), footing.standing});
    add_to(velocity, pull->acceleration * (weight.scale * time.dt() / 2));
  });
  std::ranges::sort(falls->all, {}, &Fall::entity);
}

Vec3 velocity_of(Entity entity, const Lookup<const Velocity>& velocities) {
  const Velocity* velocity = velocities.get(entity);
  return velocity != nullptr ? velocity->xyz() : Vec3{};
}

struct Bounce {
  Vec3 normal;
  float struck_at;
  float gain;  ///< to add to the speed along the normal
};

/// Collision turns a weight round at its speed in the middle of the tick, and leaves it touching.
/// This finds the speed that it had on touching, which keeps its energy true. Two weights that meet
/// in the air fall alike, and need nothing.
std::optional<Bounce> bounce_of(const Fall& fall, Vec3 moved, Vec3 velocity, Vec3 down, float dt,
                                Falls& falls, const Lookup<const Velocity>& velocities) {
  std::optional<Bounce> best;
  for (const auto& [own, contact] : falls.contacts_of(fall.entity)) {
    const Vec3 normal = to_vec3(Vec2{} - contact->normal_from(own));
    const float pull = -dot(down, normal);
    if (magnitude(pull) <= (best ? magnitude(dot(down, best->normal)) : 0)) continue;
    const Entity other = contact->other_than(own);
    if (const Fall* theirs = falls.of(other); theirs != nullptr && !theirs->stood) continue;
    const Vec3 carried = velocity_of(other, velocities);
    const float closing = contact->speed;
    const float parting = dot(velocity - carried, normal);
    if (!(closing > 0 && parting > 0)) continue;
    const float exact =
        speed_after(closing - pull * dt / 2, dot(carried * dt - moved, normal), pull);
    // More than a tick's pull is from a push or a Drift, and not from falling.
    const float missed = clamp(exact - closing, -magnitude(pull) * dt, magnitude(pull) * dt);
    best = {normal, closing + missed, missed * lesser(1, parting / closing)};
  }
  return best;
}

std::optional<Support> contact_under(Entity entity, Vec3 up, const Falls& falls) {
  std::optional<Support> best;
  for (const auto& [own, contact] : falls.contacts_of(entity)) {
    const Vec3 normal = to_vec3(Vec2{} - contact->normal_from(own));
    if (dot(normal, up) > (best ? dot(best->normal, up) : 0.5F)) {
      best = {contact->other_than(own), normal, contact->speed};
    }
  }
  return best;
}

std::optional<Support> edge_under(const Space& space, const Rect& box, Vec3 up, Vec2 velocity) {
  for (int axis = 0; axis < 2; ++axis) {
    if (space.edges[axis] != orrery::Edge::stop || space.size[axis] <= 0) continue;
    const float gap = up[axis] > 0 ? box.min[axis] - space.bounds().min[axis]
                                   : space.bounds().max[axis] - box.max[axis];
    if (magnitude(up[axis]) <= 0.5F || gap > 1e-4F) continue;
    if (velocity[axis] * up[axis] < 0) continue;  // it has yet to strike
    Support edge;
    edge.normal[axis] = sign(up[axis]);
    return edge;
  }
  return std::nullopt;
}

void land_weights(Time time, Resource<const Pull> pull, Resource<const Space> space,
                  Resource<const Contacts> contacts, Cache<Falls> falls,
                  Query<const Position, Velocity, Footing, const Weight, Optional<const Box>,
                        Without<SelfMoved>, Without<Dormant>>
                      all,
                  Lookup<Velocity> rebounding, Lookup<const Velocity> velocities,
                  Notice<Leapt> leapt, Notice<LeftGround> left, Notice<Landed> landed,
                  Notice<BeganStanding> stood) {
  if (falls->all.empty()) return;
  falls->contacts.clear();
  for (const Contact& contact : contacts->touching) {
    falls->contacts.emplace_back(contact.a, &contact);
    if (contact.b) falls->contacts.emplace_back(contact.b, &contact);
  }
  std::ranges::sort(falls->contacts);  // the pointers are into one list, so they keep its order

  for (const Fall& fall : falls->all) {
    if (!fall.floor || fall.rebound == 0) continue;
    if (Velocity* velocity = rebounding.get(fall.entity))
      add_to(*velocity, fall.floor->normal * fall.rebound);
  }

  const FootingMoments moments{leapt, left, landed, stood, time.tick};
  all.each([&](Entity entity, const Position& position, Velocity& velocity, Footing& footing,
               const Weight& weight, const Box* box) {
    const Fall* fall = falls->of(entity);
    if (fall == nullptr) return;
    const Vec3 down = pull->acceleration * weight.scale;
    const Vec3 up = -normalized(down);
    const Vec3 moved =
        to_vec3(space->offset(fall->position.xy(), position.xy()), position.z - fall->position.z);
    Vec3 kick = down * (time.dt() / 2);
    const float least_bounce = length(kick);

    std::optional<Support> support = fall->floor ? fall->floor : contact_under(entity, up, *falls);
    if (fall->floor) kick -= fall->floor->normal * dot(kick, fall->floor->normal);
    if (const auto bounce =
            bounce_of(*fall, moved, velocity.xyz(), down, time.dt(), *falls, velocities)) {
      add_to(velocity, bounce->normal * bounce->gain);
      kick -= bounce->normal * dot(kick, bounce->normal);
      if (support && support->normal == bounce->normal) support->struck_at = bounce->struck_at;
    }
    if (!support) {
      support =
          edge_under(*space, (box != nullptr ? *box : Box{{}}).at(position), up, velocity.xy());
    }

    bool stays = false;
    if (support) {
      const Vec3 relative = velocity.xyz() - velocity_of(support->on, velocities);
      stays = dot(relative, support->normal) <= least_bounce;
      if (!footing.standing) {
        const float exact = speed_after(dot(fall->velocity, up), -dot(moved, up), length(down));
        landed.on_return({entity, stays ? exact : support->struck_at.value_or(exact), support->on});
      }
    }
    if (stays) {
      moments.stand(entity, footing, support->on, support->normal);
      kick -= support->normal * dot(kick, support->normal);
    } else {
      moments.leave(entity, footing);
    }
    add_to(velocity, kick);
  });
}

}  // namespace

void install_weights(Setup& setup) {
  setup.add(before<Motion>(System("leaps", leap_weights)));
  setup.add(before<Motion>(System("pull", pull_weights)));
  setup.add(during(Phase::post_update, System("landings", land_weights)));
}

}  // namespace orrery::detail::gravity
