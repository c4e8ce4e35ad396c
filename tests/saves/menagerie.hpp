// A game with every kind of field, whose World changes shape at random, through two stages.
#pragma once

#include <chrono>

#include <orrery/core/list.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>

namespace menagerie {
using namespace orrery;

enum class Diet : std::int8_t { stones = -2, grass = 0, meat };
struct Den {
  std::vector<Den> chambers;
  bool dry = false;
};
struct Beast {
  bool tame = false;
  double weight = 0;
  Diet diet = Diet::grass;
  Name kind;
  std::chrono::milliseconds nap{};
  std::array<std::uint8_t, 3> stripes{};
};
struct Lore {
  std::string story;
  List<Entity> kin;
  std::optional<Den> den;
  std::variant<std::monostate, int, std::string> mark;
  std::map<std::string, std::array<std::string, 2>> words;
};
struct Asleep {};
struct Census {
  int fed = 0;
  int roars = 0;
};
struct Roar {
  Entity who;
};
struct Feed {
  int meals = 0;
};
struct Move {};
struct Size {
  int beasts = 5;
};

inline void give_birth(Spawner& spawner, Random& random, Entity parent) {
  const Beast beast{random.chance(0.5F),
                    random.unit(),
                    random.chance(0.5F) ? Diet::stones : Diet::meat,
                    Name(std::string("wolf")),
                    std::chrono::milliseconds(random.below(999)),
                    {1, 2, 3}};
  const Entity child = spawner.spawn(beast);
  if (random.chance(0.3F)) {
    spawner.set(child, Lore{std::string(random.below(40), 'x'),
                            {parent, child},
                            Den{{{{}, true}}},
                            "scar",
                            {{"hi", {"a", "b"}}}});
  }
}

inline void hear(Events<Roar> roars, Commands<Feed> feeds, Resource<Census> census) {
  census->roars += static_cast<int>(roars.size());
  for (const auto& feed : feeds) census->fed += feed.value.meals;
}

inline void roam(Actions actions, Query<Beast> beasts, Spawner spawner, Resource<Random> random,
                 Emit<Roar> roars, Emit<Command<Feed>> feeds) {
  beasts.each([&](Entity entity, Beast& beast) {
    beast.weight += actions.held("poke") ? 1 : 0.25;
    switch (random->below(24)) {
      case 0: return beasts.count() > 3 ? spawner.despawn(entity) : void();
      case 1: return give_birth(spawner, *random, entity);
      case 2: return spawner.set(entity, Asleep{});
      case 3: return spawner.remove<Asleep>(entity);
      case 4: return roars({entity});
      case 5: return feeds({{1}});  // it waits for the next tick
      default: return;
    }
  });
}

inline Stage pen(std::string name, std::string next) {
  return stage(std::move(name))
      .spawn([](Spawner spawner, Resource<Random> random, Resource<const Size> size) {
        for (int i = 0; i < size->beasts; ++i) give_birth(spawner, *random, {});
      })
      .systems(System("hear", hear), System("roam", roam),
               [next](Commands<Move> moves, Stages stages, Resource<const Census> census) {
                 if (!moves.empty()) stages.enter(next, *census);
               })
      .controls({{"poke"}});
}

inline Game game(int beasts = 5) {
  return Game{{.title = "Menagerie", .tick_rate = 2},
              Size{beasts},
              pen("east", "west"),
              pen("west", "east")};
}

inline Input input_at(Tick tick) {
  Input input;
  if (tick % 7 < 3) input.held.push_back({"poke"});
  if (tick % 11 == 0) input.commands.push_back(command(Feed{static_cast<int>(tick)}));
  if (tick % 50 == 49) input.commands.push_back(command(Move{}));
  return input;
}

inline void play_to(RunningGame& running, Tick end) {
  while (running.tick() < end) running.step(input_at(running.tick())).value();
}

}  // namespace menagerie
