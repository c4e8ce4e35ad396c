// What the inn's rules and painters share.
#pragma once

#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/dialog/conversation.hpp>

namespace orrery {
class Dialog;
class Rules;
struct PlacedSystem;
}  // namespace orrery

namespace inn {
using namespace orrery;  // NOLINT(google-build-using-namespace)

struct Options {
  std::string language;              ///< until the player chooses one
  std::string script = "talk.yaml";  ///< the conversations
};

/// What a host thinks of the traveller. At either end, she changes sides.
struct Regard {
  static constexpr int most = 2;
  int points = 0;
};

struct Purse {
  int coins = 5;
};

/// In flight.
struct Mug {
  static constexpr Tick flight = 45;
  float from = 0;
  float to = 0;
  Tick thrown = 0;
};

/// A command.
struct Sway {
  int points = 0;
  Entity entity;
};

/// A command.
struct Pay {
  int coins = 0;
  Entity entity;
};

/// A command.
struct Throw {
  Entity at;
  Entity entity;
};

/// Null if there is none within talking distance.
Entity host_near(const Position& place, Query<const Position, With<Talker>> hosts);

void define_terms(Dialog& dialog);
void define_rules(Rules& rules);
std::vector<PlacedSystem> systems();

}  // namespace inn
