#include <orrery/input/actions.hpp>

#include <algorithm>

#include <orrery/ecs/world.hpp>

namespace orrery {
namespace {

void update_amounts(World& world, const std::vector<ActionStates::State>& states,
                    const Input& input) {
  PartialActions partial;
  for (const ActionStates::State& state : states) {
    if (!state.held) continue;
    int most = 1;
    for (const HeldAction& held : input.held) {
      if (held.player == state.player && held.action == state.action) {
        most = std::max(most, held.amount);
      }
    }
    if (most < full_amount) partial.amounts.push_back({state.action, state.player, most});
  }
  const auto* before = world.resource<PartialActions>();
  if (partial.amounts.empty()) {
    if (before != nullptr) world.remove_resource<PartialActions>();
  } else if (before == nullptr || before->amounts != partial.amounts) {
    world.set_resource(std::move(partial));
  }
}

}  // namespace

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
    if (held.amount <= 0 || !bindings.has_action(held.action)) continue;
    auto state = std::ranges::lower_bound(states, key(held), {}, key);
    if (state == states.end() || key(*state) != key(held)) {
      state = states.insert(state, {held.action, held.player, true, true});
    }
    state->held = true;
    state->pressed |= held.again;
  }
  update_amounts(world, states, input);
  if (before != nullptr ? before->states != states : !states.empty()) {
    world.set_resource(ActionStates{std::move(states)});
  }
}

Actions Actions::Source::make(const SystemRun& run) const {
  // A claim would put PartialActions in every World. It needs none: it changes between ticks only.
  return {*states_.make(run), run.storage.resources.find<PartialActions>(), *bindings_.make(run)};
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

float Actions::amount(std::string_view action, int player) const {
  if (!held(action, player)) return 0;
  if (partial_ == nullptr) return 1;
  for (const PartialActions::Amount& one : partial_->amounts) {
    if (one.player == player && one.action == action) {
      return static_cast<float>(one.amount) / static_cast<float>(full_amount);
    }
  }
  return 1;
}

float Actions::axis(std::string_view negative, std::string_view positive, int player) const {
  return amount(positive, player) - amount(negative, player);
}

}  // namespace orrery
