// A stage with a few kinds, for the tests of kinds and level files.
#pragma once

#include <orrery/contracts/side.hpp>
#include <orrery/core/color.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/game/spawn_command.hpp>
#include <orrery/game/spawns.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/hosts.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/roles.hpp>
#include <orrery/rules/rules.hpp>

#include "support/files.hpp"

namespace orrery::testing::yard {

struct Shiny {};
struct Opener {
  Entity entity;
};
struct Toughness {
  int points = 10;
};
struct GateRow {
  Vec2 at;
  Vec2 size{1, 1};
  Entity opener;
  Toughness toughness;
};

enum class Temper { calm, angry };
struct Leg {
  Entity to;
  float wait = 0;
};
/// A row that is its own component.
struct Guard {
  Temper temper = Temper::calm;
  bool armed = false;
  float speed = 1;
  float rotation = 0;
  std::string motto;
  std::string portrait;
  Color tint;
  Vec2 gaze;
  std::vector<Vec2> points;
  std::vector<Entity> friends;
  std::optional<Entity> foe;
  Leg leg;
};

struct YardWeather {
  float rain = 0;
  float wind = 3;
  Entity vane;
};

class Forecast : public Plugin {
 public:
  void install(Setup& setup) override {
    setup.kinds().section<YardWeather>("weather");
    setup.world().set_resource(YardWeather{.wind = 7});
  }
};

inline void add_plugins(Plugins& plugins) {
  plugins.add<Collision>(plugins.add<Motion>());
  plugins.add<Forecast>();
}

inline void define_rules(Rules& rules) {
  using namespace language;
  rules.role("hunter");
  rules.role("prey");
  rules.effect("armour", alter([](Toughness& toughness) { toughness.points *= 2; }));
  rules.effect("glow");
}

inline void define_kinds(Kinds& kinds) {
  kinds
      .add<GateRow>(
          "gate", Collider{}, &GateRow::toughness,
          [](const GateRow& row) -> Result<Box> {
            if (row.size.x <= 0) return Error{.message = "a gate needs a width."};
            return Box{row.size};
          },
          [](const GateRow& row) {
            return row.opener ? std::optional(Opener{row.opener}) : std::nullopt;
          })
      .in("gates")
      .side("red");
  kinds.add("plate", Shiny{}, Position{0, 0, 5});
  kinds.add<Guard>("scout", std::identity());
}

inline auto stage_so_far() {
  return stage("yard").plugins(add_plugins).rules(define_rules).kinds(define_kinds);
}

inline Result<RunningGame> start(Stage stage, StartSettings how = {}) {
  return RunningGame::start(Game{{}, std::move(stage)}, std::move(how));
}

/// Without those that stand for the world and the plugins.
inline std::vector<Entity> spawned_in(const World& world) {
  std::vector<Entity> all = world.entities();
  std::erase_if(all, [&](Entity entity) { return world.has<HostOf>(entity); });
  return all;
}

/// All that keeps it from starting.
inline Error mistakes_of(Stage stage) {
  const Result<RunningGame> game = start(std::move(stage));
  return game ? Error{.message = "it started"} : game.error();
}

}  // namespace orrery::testing::yard
