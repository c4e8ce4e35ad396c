// What began and ended in a tick: contacts, the Blows of hard ones, and broken joints.
#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/systems.hpp>
#include <orrery/plugins/collision/detail/meetings.hpp>

namespace orrery::detail::bodies {
namespace {

constexpr std::uint64_t pair_key(Entity a, Entity b) {
  return std::uint64_t{a.index} << 32 | (b ? b.index + 1 : 0);
}

constexpr ObstacleKind obstacle_of(Entity other) {
  return other ? ObstacleKind::body : ObstacleKind::ground;
}

/// Of all the links between two bodies. Its point and normal are where they press hardest.
Contact contact_of(const Heap& heap, std::span<const Link> links) {
  Contact contact{heap.figures[links[0].a].entity, heap.figures[links[0].b].entity};
  contact.obstacle = obstacle_of(contact.b);
  const Mover& mover = heap.movers[links[0].a];
  float hardest = -1;
  for (const Link& link : links) {
    if (!link.touching) continue;
    float impulse = 0;
    Vec2 arm;
    for (const Link::Point& point : std::span(link.points).first(link.count)) {
      impulse += point.pushed;
      arm += point.arm_a / link.count;
      contact.speed = greater(contact.speed, heap.closing_speed(link, point));
    }
    contact.impulse += impulse;
    if (impulse <= hardest) continue;
    hardest = impulse;
    contact.normal = link.normal;
    contact.point = mover.center + arm;
  }
  return contact;
}

/// Each takes half of the energy that their closing speed had.
void deal_blows(const Heap& heap, const Link& link, const Contact& contact, Emit<Blow> blows) {
  const float mass = 1 / (heap.figures[link.a].lightness + heap.figures[link.b].lightness);
  const float energy = lesser(mass * contact.speed, contact.impulse) * contact.speed / 4;
  for (const std::uint32_t slot : {link.a, link.b}) {
    const Entity target = heap.figures[slot].entity;
    if (!target) continue;
    // Of the depths that the two share, the one nearest to its own.
    const std::uint32_t other = link.a + link.b - slot;
    const float reach = other == Heap::scenery_slot ? 1e12F : heap.figures[other].half_depth;
    const float z =
        clamp(heap.movers[slot].z, heap.movers[other].z - reach, heap.movers[other].z + reach);
    blows({Blow::Kind::strike, to_vec3(contact.point, z), to_vec3(-contact.normal_from(target)),
           energy, 0, contact.other_than(target), target});
  }
}

}  // namespace

void report_bodies(Time time, Resource<const BodySettings> settings, Resource<BodyMemory> memory,
                   Cache<Roster> roster, Changes changes, Emit<ContactBegan> began,
                   Emit<ContactEnded> ended, Emit<Blow> blows, Notice<Parting> partings,
                   Notice<Meeting> meetings, Notice<Touching> touches, Notice<JointBroke> broke) {
  const ProfileZone zone("bodies.report");
  const Heap& heap = roster->heap;
  const auto later = [](const auto& notice) {
    return [&notice](const auto& moment) { notice.on_return(moment); };
  };
  const std::span<const Grip> old = memory->grips;
  std::size_t next = 0;
  /// The next pair of the last tick: one of its Grips that was told of, or null.
  const auto take_old = [&] {
    const Grip* told = nullptr;
    const Grip& first = old[next];
    for (; next < old.size() && old[next].a == first.a && old[next].b == first.b; ++next)
      told = old[next].told ? &old[next] : told;
    return told;
  };
  const auto end = [&](const Grip* grip) {
    if (grip == nullptr) return;
    ended({grip->a, grip->b, grip->normal, obstacle_of(grip->b)});
    if (!partings.is_heeded()) return;
    partings.on_return({grip->a, grip->b, obstacle_of(grip->b)});
    if (grip->b) partings.on_return({grip->b, grip->a, obstacle_of(grip->b)});
  };

  const bool tells_touches = touches.is_heeded();
  for (std::size_t number = 0; number < heap.news.size(); ++number) {
    const std::vector<Link>& run = heap.links()[number];
    const auto [old_end, changed] = heap.news[number];
    if (!changed && !tells_touches) {
      next = old_end;
      continue;
    }
    for (auto link = run.begin(); link != run.end();) {
      const auto first = link;
      bool touching = false;
      for (; link != run.end() && link->a == first->a && link->b == first->b; ++link)
        touching |= link->touching;
      const Figure& a = heap.figures[first->a];
      const Figure& b = heap.figures[first->b];
      if (!touching || a.quiet || b.quiet) continue;
      const Grip* before = nullptr;
      while (next < old.size() &&
             pair_key(old[next].a, old[next].b) <= pair_key(a.entity, b.entity)) {
        const bool is_same = old[next].a == a.entity && old[next].b == b.entity;
        is_same ? void(before = take_old()) : end(take_old());
      }
      if (before != nullptr && !tells_touches) continue;
      const Contact contact = contact_of(heap, {first, link});
      if (before == nullptr) {
        began({contact});
        if (contact.speed >= settings->blow_speed) deal_blows(heap, *first, contact, blows);
        if (meetings.is_heeded()) collision::tell_both<Meeting>(later(meetings), contact);
      }
      if (tells_touches) collision::tell_both<Touching>(later(touches), contact);
    }
    while (next < old_end) end(take_old());
  }

  for (const Tie& tie : heap.ties) {
    if (tie.joint.strength == 0 || tie.borne <= tie.joint.strength * time.dt()) continue;
    changes.remove<Joint>(tie.entity);
    broke.on_return({tie.entity, tie.joint.a, tie.joint.b});
  }
  heap.remember(*memory);
}

}  // namespace orrery::detail::bodies
