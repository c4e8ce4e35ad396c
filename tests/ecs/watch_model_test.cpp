// Hooks, the changed filter and families against a model that keeps plain maps. One World is left
// alone. The other is snapshotted, rewound, copied and run on threads, and must not differ.
#include <algorithm>
#include <map>
#include <set>

#include <orrery/core/random.hpp>

#include "components.hpp"

namespace ecs_test::watch_model {

using Pairs = std::vector<std::pair<Entity, int>>;

struct Poke {
  int number = 0;
};
enum class Verb { spawn, set, remove, freeze, thaw, label, adopt, join, poke, despawn };
struct Order {
  Verb verb = Verb::spawn;
  Entity target;
  Entity other;
  int number = 0;
};

struct Report {
  Pairs arrived, departed, poked, changed;
};

void carry_out(const Order& order, EntityRef entity) {
  switch (order.verb) {
    case Verb::spawn: break;
    case Verb::set: entity.set(Health{order.number}); break;
    case Verb::remove: entity.remove<Health>(); break;
    case Verb::freeze: entity.set(Frozen{}); break;
    case Verb::thaw: entity.remove<Frozen>(); break;
    case Verb::label: entity.set(Label{"a label that lives on the heap"}); break;
    case Verb::adopt: entity.child_of(order.other); break;
    case Verb::join: entity.join("club"); break;
    case Verb::poke: entity.trigger(Poke{order.number}); break;
    case Verb::despawn: entity.despawn(); break;
  }
}

struct Rig {
  Rig() {
    schedule.add(
        [](On<Order> order, Changes changes) { carry_out(*order, changes.entity(order->target)); });
    schedule.add(
        SystemOver<const Health, Without<Frozen>>("hooks")
            .arrival([this](Entity e, Health h) { report.arrived.emplace_back(e, h.points); })
            .departure([this](Entity e, Health h) { report.departed.emplace_back(e, h.points); }));
    schedule.add(SystemOver<const Poke, With<Health>>("pokes").arrival(
        [this](Entity e, Poke poke) { report.poked.emplace_back(e, poke.number); }));
    schedule.add(SystemOver<const Health, Changed<Health>, Without<Frozen>>("changed")
                     .each([this](Entity e, Health h) { report.changed.emplace_back(e, h.points); })
                     .in_set("watch"),
                 Phase::post_update);
    schedule.add(System([] {}).in_set("idle"));
  }

  Report tick(bool watching) {
    schedule.run(world, watching ? "all" : "idle").value();
    return std::exchange(report, {});
  }

  World world;
  Schedule schedule;
  Report report;
};

class Model {
 public:
  struct Thing {
    std::optional<int> health;
    bool frozen = false;
    bool member = false;
    Entity parent;
  };

  void apply(const Order& order) {
    if (!things.contains(order.target)) return;
    Thing& thing = things[order.target];
    if (order.verb == Verb::set) thing.health = latest[order.target] = order.number;
    if (order.verb == Verb::remove) thing.health.reset();
    if (order.verb == Verb::freeze || order.verb == Verb::thaw) {
      thing.frozen = order.verb == Verb::freeze;
    }
    if (order.verb == Verb::join) thing.member = true;
    if (order.verb == Verb::poke) pokes_.emplace_back(order.target, order.number);
    if (order.verb == Verb::adopt && things.contains(order.other) &&
        !descends(order.other, order.target)) {
      thing.parent = order.other;
    }
    const bool orphaned = order.verb == Verb::adopt && order.other && !things.contains(order.other);
    if (order.verb != Verb::despawn && !orphaned) return;
    std::vector<Entity> doomed;
    for (const auto& [entity, other] : things) {
      if (descends(entity, order.target)) doomed.push_back(entity);
    }
    for (const Entity entity : doomed) things.erase(entity);
  }

  void settle(Report& report) {
    const std::map<Entity, int> now = matching();
    for (const auto& [entity, points] : now) {
      if (!arrived_.contains(entity)) report.arrived.emplace_back(entity, points);
    }
    for (const auto& [entity, points] : arrived_) {
      if (!now.contains(entity)) report.departed.emplace_back(entity, latest[entity]);
    }
    for (const auto& poke : std::exchange(pokes_, {})) {
      if (things.contains(poke.first) && things[poke.first].health) report.poked.push_back(poke);
    }
    arrived_ = now;
  }

  void watch(Report& report) {
    const std::map<Entity, int> now = matching();
    std::ranges::set_difference(now, seen_, std::back_inserter(report.changed));
    seen_ = now;
  }

  std::map<Entity, Thing> things;
  std::map<Entity, int> latest;

 private:
  [[nodiscard]] bool descends(Entity entity, Entity ancestor) const {
    while (entity && entity != ancestor) entity = things.at(entity).parent;
    return entity == ancestor;
  }
  [[nodiscard]] std::map<Entity, int> matching() const {
    std::map<Entity, int> found;
    for (const auto& [entity, thing] : things) {
      if (thing.health && !thing.frozen) found[entity] = *thing.health;
    }
    return found;
  }

  std::map<Entity, int> arrived_;
  std::map<Entity, int> seen_;
  Pairs pokes_;
};

Pairs sorted(Pairs pairs) {
  std::ranges::sort(pairs);
  return pairs;
}

void play(std::uint64_t seed, int crowd, int ticks) {
  Random random{seed};
  Rig calm;
  Rig shaken;
  Model model;
  std::vector<Entity> handles;
  const auto spawn = [&](int points) {
    handles.push_back(calm.world.spawn(Health{points}));
    EXPECT_EQ(shaken.world.spawn(Health{points}), handles.back());
    model.things[handles.back()].health = model.latest[handles.back()] = points;
  };
  const auto any_order = [&] {
    const auto any = [&] { return handles[random.below(handles.size())]; };
    return Order{Verb(random.integer(0, int(Verb::despawn))), any(), any(), random.integer(0, 2)};
  };
  for (int i = 0; i < crowd; ++i) spawn(i % 3);

  std::vector<Snapshot> kept;
  const auto shake = [&] {
    if (random.chance(0.1F)) kept.push_back(shaken.world.snapshot());
    if (random.chance(0.1F)) (void)shaken.world.fingerprint();
    if (random.chance(0.05F)) shaken.schedule.drop_caches();
    if (random.chance(0.03F)) shaken.world = World(shaken.world.snapshot());
    if (!random.chance(0.05F)) return;
    const Snapshot now = shaken.world.snapshot();
    if (!kept.empty() && random.chance(0.5F)) shaken.world.restore(kept[random.below(kept.size())]);
    const Order stray = any_order();
    carry_out(stray, shaken.world.entity(stray.target));
    shaken.tick(true);
    shaken.world.restore(now);
  };

  Workers workers(1 + seed % 4);
  for (int tick = 0; tick < ticks; ++tick) {
    SCOPED_TRACE(fmt::format("seed {}, tick {}", seed, tick));
    Report expected;
    for (int i = random.integer(0, 8); i > 0; --i) {
      const Order order = any_order();
      if (order.verb == Verb::spawn) spawn(order.number);
      for (Rig* rig : {&calm, &shaken}) carry_out(order, rig->world.entity(order.target));
      model.apply(order);
      shake();
    }
    model.settle(expected);
    for (int i = random.integer(0, 4); i > 0; --i) {
      const Order order = any_order();
      for (Rig* rig : {&calm, &shaken}) rig->world.emit(order);
      model.apply(order);
    }
    model.settle(expected);
    const bool watching = random.chance(0.7F);
    if (watching) model.watch(expected);

    const Report plain = calm.tick(watching);
    Report other;
    workers.run([&] { other = shaken.tick(watching); });
    for (const auto list :
         {&Report::arrived, &Report::departed, &Report::poked, &Report::changed}) {
      ASSERT_EQ(sorted(plain.*list), sorted(expected.*list));
      ASSERT_EQ(other.*list, plain.*list);
    }
    ASSERT_EQ(shaken.world.size(), model.things.size());
    std::vector<Entity> club;
    std::map<Entity, std::vector<Entity>> children;
    for (const auto& [entity, thing] : model.things) {
      ASSERT_EQ(shaken.world.parent(entity), thing.parent);
      if (thing.member) club.push_back(entity);
      if (thing.parent) children[thing.parent].push_back(entity);
    }
    ASSERT_EQ(shaken.world.group("club"), club);
    for (const auto& [parent, own] : children) ASSERT_EQ(shaken.world.children(parent), own);
  }
  EXPECT_EQ(shaken.world.fingerprint(), calm.world.fingerprint());
}

TEST(WatchModel, small_worlds_agree_with_the_model) {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) play(seed, 12, 60);
}

TEST(WatchModel, worlds_of_several_pages_agree_with_the_model) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) play(seed, 2070, 40);
}

}  // namespace ecs_test::watch_model
