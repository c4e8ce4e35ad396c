// A player who presses anything: input made from a stage's actions and its reflected commands.
#pragma once

#include <orrery/core/random.hpp>
#include <orrery/game/running_game.hpp>

namespace orrery {

/// Actions are held for some ticks at a time. A command's fields are small numbers, enumerators,
/// places in the Space, names that the stage knows, and entities that are mostly alive; some keep
/// their defaults.
class RandomInput {
 public:
  explicit RandomInput(std::uint64_t seed) : random_(hash_random(seed)) {}

  /// For the game's next step.
  Input next(const RunningGame& game);

 private:
  /// A binding's, with anything for the selected and the cursor.
  void give(EncodedCommand command, int player, const RunningGame& game, Input& input);
  void fill(ValueRef value, const RunningGame& game, int depth);
  /// False unless it is a text in a field such as `effect`, `kind` or `name`.
  bool fill_name(ValueRef value, std::string_view field, const RunningGame& game);
  void fill_parts(ValueRef value, const RunningGame& game, int depth);
  Entity any_entity(const World& world);

  Random random_;
  std::vector<HeldAction> held_;
};

}  // namespace orrery
