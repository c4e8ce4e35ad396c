// Every kind of field, parallel loops, events, deferred changes, commands and snapshots.
#include <orrery/core/random.hpp>
#include <orrery/rules/commands.hpp>

#include "portability/scene.hpp"

namespace portability::ecs_scene {
using namespace orrery;

enum class Mood : std::int8_t { sour = -1, calm, wild };
enum Plain { low, high };  // its underlying type is the compiler's choice

/// With padding between its fields.
struct Numbers {
  bool flag = false;
  double wide = 0;
  char letter = 0;
  std::int16_t small = 0;
  float odd = 0;
  std::uint64_t large = 0;
  Mood mood = Mood::calm;
  Plain plain = low;
};

struct Belongings {
  std::string text;
  Name name;
  std::array<Vec2, 2> pair;
  std::vector<Numbers> list;
  std::optional<Entity> partner;
  std::variant<int, std::string, Vec3> either;
  std::map<std::string, double> table;
};

/// The logistic map doubles a rounding error at about every step.
struct Chaos {
  float x = 0;
};
struct Marked {};
struct Peaked {
  Entity entity;
  float height = 0;
};
struct Totals {
  float sum = 0;
  double heights = 0;
  std::uint32_t commands = 0;
};
struct Stir {
  float amount = 0;
  double fine = 0;
  Mood mood = Mood::calm;
  std::string label;
};

Numbers draw_numbers(Random& random) {
  const std::uint64_t bits = random.bits();
  const float zero = random.unit() * 0;
  // Zero times infinity is a NaN whose sign differs between x86 and Arm.
  const std::array odd{-zero, zero * std::numeric_limits<float>::infinity(), 1e-42F, 0.1F};
  return {bits % 2 == 0,
          static_cast<double>(bits) / 3,
          static_cast<char>(bits >> 8),
          static_cast<std::int16_t>(bits >> 16),
          odd[bits % 4],
          bits,
          static_cast<Mood>(static_cast<int>(bits % 3) - 1),
          bits % 5 == 0 ? high : low};
}

void fill(Spawner spawner, Resource<Random> random) {
  Entity last;
  for (int i = 0; i < 5000; ++i) {
    last = spawner.spawn(Chaos{random->between(0.1F, 0.9F)});
    if (i % 3 == 0) spawner.set(last, draw_numbers(*random));
    if (i % 50 != 0) continue;
    Belongings things{fmt::format("né {}", i), Name(fmt::format("ü{}", i))};
    things.pair = {random->direction(), random->in_disc(3)};
    things.list = {draw_numbers(*random), draw_numbers(*random)};
    if (i % 100 == 0) things.partner = last;
    if (i % 150 == 0) things.either = things.text;
    if (i % 200 == 0) things.either = Vec3{1, 2, random->unit()};
    things.table = {{"z", 0.1}, {"é", -0.0}, {"A", i / 7.0}};
    spawner.set(last, std::move(things));
  }
}

void churn(Query<Chaos> all, Emit<Peaked> peaks, Changes changes) {
  all.parallel_each([&](Entity entity, Chaos& chaos) {
    chaos.x = 3.99F * (chaos.x - chaos.x * chaos.x);
    if (chaos.x > 0.99745F) peaks({entity, chaos.x});
    if (chaos.x > 0.7F && chaos.x < 0.703F) changes.set(entity, Marked{});
    if (chaos.x > 0.3F && chaos.x < 0.35F) changes.remove<Marked>(entity);
  });
}

void add_up(Query<const Chaos> all, Resource<Totals> totals) {
  totals->sum = all.parallel_reduce(
      0.0F, [](float& sum, const Chaos& chaos) { sum += chaos.x; }, std::plus<>());
}

void replace_peaks(Events<Peaked> peaks, Lookup<const Belongings> owners, Spawner spawner,
                   Resource<Totals> totals, Resource<Random> random) {
  for (const Peaked& peak : peaks) {
    totals->heights = totals->heights * 0.9 + peak.height;
    if (owners.has(peak.entity)) continue;
    spawner.despawn(peak.entity);
    const Chaos fresh{random->between(0.1F, 0.9F)};
    spawner.spawn(fresh, draw_numbers(*random));
  }
}

void stir(Commands<Stir> orders, Query<Belongings> owners, Resource<Totals> totals) {
  for (const Command<Stir>& order : orders) {
    ++totals->commands;
    owners.parallel_each([&](Belongings& things) {
      things.table[order.value.label] += order.value.fine * order.value.amount;
      things.list.push_back({.mood = order.value.mood});
    });
  }
}

/// Commands pass through JSON, so this also compares how numbers are printed and parsed.
Input script(Tick tick) {
  if (tick % 10 != 0) return {};
  const float amount = hash_random(tick).normal();
  const Stir order{amount, 1e-7 / amount, Mood::sour, fmt::format("\"ß{}", tick % 30)};
  return {.commands = {command(order)}};
}

const Scene scene("ecs", [](Trail& trail) {
  RunningGame game =
      RunningGame::start(
          Game{{}, stage("ecs").spawn(fill).systems(churn, add_up, replace_peaks, stir)})
          .value();
  const auto watch = [&](const World& world) {
    trail.count("peaks", world.events<Peaked>().size());
    trail.count("marked", world.query<const Chaos, With<Marked>>().count());
  };
  trail.play(game, 50, script, watch);
  const GameState middle = game.state();
  trail.play(game, 30, script, watch);
  const std::uint64_t first_time = game.fingerprint();
  game.restore(middle).value();
  trail.play(game, 30, script, watch);
  if (game.fingerprint() == first_time) trail.count("faithful replays");
  trail.count("commands", game.world().resource<Totals>()->commands);
  trail.require({{"peaks", 500}, {"marked", 500}, {"commands", 8}, {"faithful replays", 1}});
});

}  // namespace portability::ecs_scene
