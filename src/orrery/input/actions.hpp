// What players are doing this tick, as systems see it.
#pragma once

#include <string_view>

#include <orrery/core/type_of.hpp>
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

/// A resource that is there only while some action is held by less than its full amount.
struct PartialActions {
  struct Amount {
    std::string action;
    int player = 0;
    int amount = 0;

    friend bool operator==(const Amount&, const Amount&) = default;
  };
  std::vector<Amount> amounts;
};

/// For the engine. Brings both up to the coming tick. Actions that `bindings` lacks are left out.
/// Of one that the input holds several times, the greatest amount counts.
void update_actions(World& world, const Bindings& bindings, const Input& input);

/// A system parameter. Asking for an action that the stage's `controls` lack stops the game, with
/// the nearest name.
class Actions {
 public:
  Actions(const ActionStates& states, const PartialActions* partial, const Bindings& bindings)
      : states_(&states), partial_(partial), bindings_(&bindings) {}

  [[nodiscard]] bool held(std::string_view action, int player = 0) const;
  /// True for one tick at each press.
  [[nodiscard]] bool pressed(std::string_view action, int player = 0) const;
  /// True on the first tick that no longer holds it.
  [[nodiscard]] bool released(std::string_view action, int player = 0) const;
  /// From 0 to 1, in hundredths. A key gives 0 or 1, and a stick or trigger what lies between.
  [[nodiscard]] float amount(std::string_view action, int player = 0) const;
  /// From -1 to 1: `actions.axis("left", "right")`.
  [[nodiscard]] float axis(std::string_view negative, std::string_view positive,
                           int player = 0) const;

  class Source {
   public:
    explicit Source(Access& access) : states_(access), bindings_(access) {}
    [[nodiscard]] Actions make(const SystemRun& run) const;

   private:
    Resource<const ActionStates>::Source states_;
    Service<const Bindings>::Source bindings_;
  };

 private:
  [[nodiscard]] const ActionStates::State* find(std::string_view action, int player) const;

  const ActionStates* states_;
  const PartialActions* partial_;
  const Bindings* bindings_;
};

extern template const Type& type_of<ActionStates>();

}  // namespace orrery
