// What players are doing this tick, as systems see it.
#pragma once

#include <string_view>

#include <orrery/ecs/parameters.hpp>
#include <orrery/input/bindings.hpp>

namespace orrery {

class World;

/// A resource: the actions that are held, or were until this tick, by name and then player.
struct ActionStates {
  struct State {
    std::string action;
    int player = 0;
    bool held = false;
    bool pressed = false;

    friend bool operator==(const State&, const State&) = default;
  };
  std::vector<State> states;
};

/// Brings a World's ActionStates up to the coming tick. Actions that `bindings` lacks are left out.
void update_actions(World& world, const Bindings& bindings, const Input& input);

/// A system parameter. Asking for an action that the stage's `controls` lack stops the game, with
/// the nearest name.
class Actions {
 public:
  Actions(const ActionStates& states, const Bindings& bindings)
      : states_(&states), bindings_(&bindings) {}

  [[nodiscard]] bool held(std::string_view action, int player = 0) const;
  /// True for one tick at each press.
  [[nodiscard]] bool pressed(std::string_view action, int player = 0) const;
  /// True on the first tick that no longer holds it.
  [[nodiscard]] bool released(std::string_view action, int player = 0) const;
  /// -1, 0 or 1: `actions.axis("left", "right")`.
  [[nodiscard]] float axis(std::string_view negative, std::string_view positive,
                           int player = 0) const;

  class Source {
   public:
    explicit Source(Access& access) : states_(access), bindings_(access) {}
    [[nodiscard]] Actions make(const SystemRun& run) const {
      return {*states_.make(run), *bindings_.make(run)};
    }

   private:
    Resource<const ActionStates>::Source states_;
    Service<const Bindings>::Source bindings_;
  };

 private:
  [[nodiscard]] const ActionStates::State* find(std::string_view action, int player) const;

  const ActionStates* states_;
  const Bindings* bindings_;
};

}  // namespace orrery
