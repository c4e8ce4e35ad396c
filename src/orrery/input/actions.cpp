#include <orrery/input/actions.hpp>

#include <algorithm>

#include <orrery/ecs/world.hpp>

namespace orrery {

void update_actions(World& world, const Bindings& bindings, const Input& input) {
  using State = ActionStates::State;
  const auto* before = world.resource<ActionStates>();
  std::vector<State> states;
  if (before != nullptr) {
    for (const State& state : before->states) {
      if (state.held) states.push_back({state.action, state.player});
    }
  }
  const auto key = [](const auto& item) { return std::tie(item.action, item.player); };
  for (const HeldAction& held : input.held) {
    if (!bindings.has_action(held.action)) continue;
    auto state = std::ranges::lower_bound(states, key(held), {}, key);
    if (state == states.end() || key(*state) != key(held)) {
      state = states.insert(state, {held.action, held.player, true, true});
    }
    state->held = true;
    state->pressed |= held.again;
  }
  if (before != nullptr ? before->states != states : !states.empty()) {
    world.set_resource(ActionStates{std::move(states)});
  }
}

const ActionStates::State* Actions::find(std::string_view action, int player) const {
  for (const ActionStates::State& state : states_->states) {
    if (state.player == player && state.action == action) return &state;
  }
  if (!bindings_->has_action(action)) {
    stop("{} A stage lists its actions in its `controls` section.",
         unknown_name("action", action, bindings_->actions()));
  }
  return nullptr;
}

bool Actions::held(std::string_view action, int player) const {
  const ActionStates::State* state = find(action, player);
  return state != nullptr && state->held;
}

bool Actions::pressed(std::string_view action, int player) const {
  const ActionStates::State* state = find(action, player);
  return state != nullptr && state->pressed;
}

bool Actions::released(std::string_view action, int player) const {
  const ActionStates::State* state = find(action, player);
  return state != nullptr && !state->held;
}

float Actions::axis(std::string_view negative, std::string_view positive, int player) const {
  return (held(positive, player) ? 1.0F : 0.0F) - (held(negative, player) ? 1.0F : 0.0F);
}

}  // namespace orrery
