// Ordinary movers get half of a tick's pull before Motion and half after it, which puts them on the
// true parabola at any tick rate.
#include <algorithm>

#include <orrery/plugins/collision/contact.hpp>
#include <orrery/plugins/gravity/detail/moments.hpp>
#include <orrery/plugins/gravity/detail/systems.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/space/box.hpp>

namespace orrery::detail::gravity {
namespace {

/// Where each weight began the tick, in order of entity. Written and used within one tick.
struct FallStarts {
  struct Start {
    Entity entity;
    Vec3 position;
    Vec3 velocity;
  };
  std::vector<Start> starts;
  std::vector<std::pair<Entity, const Contact*>> contacts;
};

struct Support {
  Entity on;
  Vec3 normal;
  std::optional<float> struck_at;  ///< when Collision has already turned the mover round
};

void leap_weights(Time time, Resource<const Pull> pull, Events<Leap> leaps,
                  Lookup<const Weight> weights, Lookup<Velocity> velocities,
                  Lookup<Footing> footings, Emit<Leapt> leapt, Emit<LeftGround> left) {
  for (const auto& [entity, height] : leaps) {
    const Weight* weight = weights.get(entity);
    Footing* footing = footings.get(entity);
    Velocity* velocity = velocities.get(entity);
    if (weight == nullptr || footing == nullptr || velocity == nullptr) continue;
    if (!footing->standing) continue;
    const Vec3 down = pull->acceleration * weight->scale;
    const Vec3 up = -normalized(down);
    const float speed = speed_after(0, height, length(down));
    const Vec3 next = velocity->xyz() + up * (speed - dot(velocity->xyz(), up));
    *velocity = {next.x, next.y, next.z};
    *footing = {.since = time.tick};
    leapt({entity, speed});
    left({entity});
  }
}

void add_to(Velocity& velocity, Vec3 change) {
  velocity = {velocity.x + change.x, velocity.y + change.y, velocity.z + change.z};
}

void pull_weights(Time time, Resource<const Pull> pull, Cache<FallStarts> cache,
                  Query<const Position, Velocity, const Weight, Without<SelfMoved>> weights) {
  cache->starts.clear();
  weights.each([&](Entity entity, const Position& at, Velocity& velocity, const Weight& weight) {
    cache->starts.push_back({entity, at.xyz(), velocity.xyz()});
    add_to(velocity, pull->acceleration * (weight.scale * time.dt() / 2));
  });
  std::ranges::sort(cache->starts, {}, &FallStarts::Start::entity);
}

std::optional<Support> contact_under(Entity entity, Vec3 up, const FallStarts& cache) {
  std::optional<Support> best;
  for (const auto& [own, contact] : std::ranges::equal_range(
           cache.contacts, entity, {}, &std::pair<Entity, const Contact*>::first)) {
    const Vec3 normal = to_vec3(Vec2{} - contact->normal_from(own));
    if (dot(normal, up) > (best ? dot(best->normal, up) : 0.5F)) {
      best = {contact->other_than(own), normal, contact->speed};
    }
  }
  return best;
}

std::optional<Support> edge_under(const Space& space, const Rect& box, Vec3 up) {
  for (int axis = 0; axis < 2; ++axis) {
    if (space.edges[axis] != orrery::Edge::stop || space.size[axis] <= 0) continue;
    const float gap = up[axis] > 0 ? box.min[axis] - space.bounds().min[axis]
                                   : space.bounds().max[axis] - box.max[axis];
    if (magnitude(up[axis]) <= 0.5F || gap > 1e-4F) continue;
    Support edge;
    edge.normal[axis] = sign(up[axis]);
    return edge;
  }
  return std::nullopt;
}

void land_weights(
    Time time, Resource<const Pull> pull, Resource<const Space> space,
    Resource<const Contacts> contacts, Cache<FallStarts> cache,
    Query<Position, Velocity, Footing, const Weight, Optional<const Box>, Without<SelfMoved>> all,
    Lookup<const Velocity> velocities, Emit<Leapt> leapt, Emit<LeftGround> left,
    Emit<Landed> landed, Emit<BeganStanding> stood) {
  if (cache->starts.empty()) return;
  cache->contacts.clear();
  for (const Contact& contact : contacts->touching) {
    cache->contacts.emplace_back(contact.a, &contact);
    if (contact.b) cache->contacts.emplace_back(contact.b, &contact);
  }
  std::ranges::sort(cache->contacts);  // the pointers are into one list, so they keep its order

  const FootingMoments moments{leapt, left, landed, stood, time.tick};
  all.each([&](Entity entity, Position& position, Velocity& velocity, Footing& footing,
               const Weight& weight, const Box* box) {
    const auto start =
        std::ranges::lower_bound(cache->starts, entity, {}, &FallStarts::Start::entity);
    if (start == cache->starts.end() || start->entity != entity) return;
    const Vec3 down = pull->acceleration * weight.scale;
    const Vec3 up = -normalized(down);

    std::optional<Support> support = contact_under(entity, up, *cache);
    const float lowest = pull->ground + (box != nullptr ? box->height / 2 : 0);
    if (down.z < 0 && position.z <= lowest) {
      position.z = lowest;
      velocity.z = greater(velocity.z, 0);
      support = {.normal = {0, 0, 1}};
    } else if (!support) {
      support = edge_under(*space, box != nullptr ? box->at(position) : Box{{}}.at(position), up);
    }

    Vec3 kick = down * (time.dt() / 2);
    bool stays = false;
    if (support) {
      const Velocity* under = velocities.get(support->on);
      const Vec3 relative = velocity.xyz() - (under != nullptr ? under->xyz() : Vec3{});
      stays = dot(relative, support->normal) <= length(kick);
      if (!footing.standing) {
        const Vec3 moved = to_vec3(space->offset(start->position.xy(), position.xy()),
                                   position.z - start->position.z);
        const float exact = speed_after(dot(start->velocity, up), -dot(moved, up), length(down));
        landed({entity, stays ? exact : support->struck_at.value_or(exact), support->on});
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
