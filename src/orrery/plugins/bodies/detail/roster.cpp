#include <orrery/plugins/bodies/detail/roster.hpp>

#include <fmt/format.h>

#include <orrery/core/trace.hpp>

namespace orrery::detail::bodies {
namespace {

RigidBody body_of(const Box& box, const Collider* collider) {
  constexpr float actor_mass = 80;
  return {.outline = {Convex::box(greater(box.size, {1e-3F, 1e-3F}))},
          .fixed = collider != nullptr,
          .restitution = collider != nullptr ? clamp_number(collider->restitution, 0, 1) : 0,
          .depth = box.height > 0 ? lesser(box.height, 1e6F) : 1e6F,
          .pull_scale = 0,
          .upright = true,
          .may_sleep = false,
          .layers = box.layers,
          .hits = (collider != nullptr ? collider->hits : Layers::all) & ~Layers::tiles,
          .mass = actor_mass};
}

}  // namespace

Result<> Roster::call(const Shapes& shapes, const SolidBoxes& boxes) {
  const std::pair now{shapes.revision(), boxes.revision()};
  if (revisions == now) return {};
  const ProfileZone zone("bodies.roster");
  struct Entry {
    Entity entity;
    const RigidBody* body;
    const Box* box;
    const Collider* collider;
  };
  std::vector<Entry> all;
  all.reserve(shapes.count());
  shapes.each([&](Entity entity, const RigidBody& body) {
    all.push_back({entity, &body, nullptr, nullptr});
  });
  boxes.each([&](Entity entity, const Box& box, const Collider* collider, const SelfMoved* moved) {
    if ((collider != nullptr || moved != nullptr) && length(box.size) < 1e6F)
      all.push_back({entity, nullptr, &box, collider});
  });
  std::ranges::sort(all, {}, &Entry::entity);
  revisions.reset();
  heap.clear();
  box_slots.clear();
  slots.assign(all.empty() ? 0 : all.back().entity.index + 1, Heap::scenery_slot);
  for (const auto& [entity, body, box, collider] : all) {
    if (body == nullptr) {
      slots[entity.index] = box_slots.emplace_back(heap.add(entity, body_of(*box, collider)));
      heap.figures.back().is_box = true;
    } else if (const Result<> sound = body->check(); sound) {
      slots[entity.index] = heap.add(entity, *body);
    } else {
      return Error{sound.error().code, fmt::format("the RigidBody of entity {}: {}", entity.index,
                                                   sound.error().message)};
    }
  }
  revisions = now;
  return {};
}

}  // namespace orrery::detail::bodies
