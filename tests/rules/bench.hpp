// A game to try sentences in. The command Poke becomes the moment Poked, and Say writes a log.
#pragma once

#include <orrery/check/gtest.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/rules/rules.hpp>
#include <orrery/saves/save.hpp>

#include "support/files.hpp"
#include "support/stops.hpp"

namespace orrery::testing::sentences {
using namespace orrery::language;
using Lines = std::vector<std::string>;

struct Poke {
  Entity entity;
  Entity other;
  int force = 0;
};
struct Poked {
  Entity entity;
  Entity other;
  int force = 0;
};
struct Say {
  std::string word;
  Entity entity;
};
struct Log {
  Lines lines;
};
struct Vigour {
  int points = 10;
};

inline void notice_pokes(Commands<Poke> pokes, Notice<Poked> poked) {
  for (const auto& [poke, player] : pokes) poked({poke.entity, poke.other, poke.force});
}

/// "TICK NAME WORD"
inline void write_log(Time time, Commands<Say> said, Lookup<const Named> names, Resource<Log> log) {
  for (const auto& [say, player] : said) {
    const Named* named = names.get(say.entity);
    log->lines.push_back(
        fmt::format("{} {} {}", time.tick, named != nullptr ? named->name.text() : "-", say.word));
  }
}

inline Step says(const char* word) { return self.does(Say{word}); }

/// Ann and Bob play "a", and are in the group "pair". Cat plays nothing, and has no Vigour.
inline void spawn_three(Spawner spawner) {
  spawner.create(plays("a"), Vigour{10}, OnSide{"red"}).name("ann").join("pair");
  spawner.create(plays("a"), Vigour{20}, OnSide{"blue"}).name("bob").join("pair");
  spawner.create(OnSide{"red"}).name("cat");
}

using Define = std::function<void(Rules&)>;

/// At 10 ticks a second.
inline Game game_of(const Define& define, std::vector<PlacedSystem> more = {}) {
  more.insert(more.begin(), notice_pokes);
  more.emplace_back(write_log);
  return Game{{.tick_rate = 10},
              stage("bench").rules(define).spawn(spawn_three).systems(more).controls({{"use"}})};
}

struct Bench {
  explicit Bench(const Game& definition, std::uint64_t seed = 1)
      : game(RunningGame::start(definition, {.seed = seed}).value()) {}
  explicit Bench(const Define& define) : Bench(game_of(define)) {}

  template <class... Given>
  void step(const Given&... given) {
    game.step({.commands = {command(given)...}}).value();
  }
  void run_to(Tick tick) { game.run(tick - game.tick()).value(); }
  [[nodiscard]] bool bears(Entity entity, Name effect) const {
    return orrery::bears(game.world(), entity, effect);
  }
  /// Since the last call.
  Lines log() {
    Lines lines;
    game.world().edit_resource<Log>([&](Log& all) { lines.swap(all.lines); });
    return lines;
  }

  RunningGame game;
  Entity ann = game.world().named("ann");
  Entity bob = game.world().named("bob");
  Entity cat = game.world().named("cat");
};

inline RunningGame reloaded(const RunningGame& game, const Game& build) {
  const Scratch folder;
  save_game(game, folder / "x.save").value();
  RunningGame fresh = RunningGame::start(build).value();
  load_game(fresh, folder / "x.save").value();
  return fresh;
}

}  // namespace orrery::testing::sentences
