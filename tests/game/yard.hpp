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
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/roles.hpp>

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

/// Stands in for a `rules` section, which these tests do not depend on.
class Vocabulary : public Plugin {
 public:
  void install(Setup& setup) override {
    for (const char* role : {"door", "hunter", "prey"}) setup.mistakes().allow(Noun::role, role);
    setup.kinds().section<YardWeather>("weather");
    setup.world().set_resource(YardWeather{.wind = 7});
  }
};

inline void add_plugins(Plugins& plugins) {
  plugins.add<Collision>(plugins.add<Motion>());
  plugins.add<Vocabulary>();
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

inline auto stage_so_far() { return stage("yard").plugins(add_plugins).kinds(define_kinds); }

inline Result<RunningGame> start(Stage stage, Start how = {}) {
  return RunningGame::start(Game{{}, std::move(stage)}, std::move(how));
}

/// All that keeps it from starting.
inline Error mistakes_of(Stage stage) {
  const Result<RunningGame> game = start(std::move(stage));
  return game ? Error{.message = "it started"} : game.error();
}

}  // namespace orrery::testing::yard
