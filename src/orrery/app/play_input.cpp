// From a window's events to the scenes, the bindings and the input of the next tick.
#include <algorithm>

#include <orrery/app/detail/standard_controls.hpp>
#include <orrery/app/play.hpp>
#include <orrery/game/control_hints.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/stand_ins.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {

const Bindings& Play::bindings() const {
  if (bound_.stage != &game_->stage() || bound_.rebinding != rebinding_ || bound_.seat != seat()) {
    const Bindings& all = hints_->bindings =
        rebinding_.applied_to(with_standard_controls(game_->stage().controls));
    bound_ = {&game_->stage(), rebinding_, seat(), seat() ? bindings_for_seat(all, *seat()) : all};
    for (Binding& binding : hints_->bindings.all) {
      if (online_ && binding.command.type == command(Rewind{}).type) binding.controls.clear();
    }
    hints_->own = game_->stage().controls.all.size();
  }
  return bound_.bindings;
}

bool Play::holds_rewind() const {
  static const std::string rewind = command(Rewind{}).type;
  return std::ranges::any_of(bindings().all, [&](const Binding& binding) {
    return binding.command.type == rewind &&
           std::ranges::any_of(binding.controls,
                               [&](Control control) { return input_.holds(control); });
  });
}

void Play::seat_players(const DeviceEvent& event) {
  const auto* moved = std::get_if<PointerMoved>(&event);
  Devices& devices = input_.devices();
  const std::size_t feed =
      presenter_.composition().under(moved != nullptr ? moved->where : devices.pointer()).feed;
  if (feed < view().feeds.size()) {
    devices.give_mouse_to(seat() ? seat()
                                 : Players::of(game_->world()).at_mouse(view().feeds[feed]));
  }
  give_out_pads();
}

void Play::give_out_pads() {
  constexpr std::size_t most_pads = 16;
  input_.devices().give_pads_to(seat() ? std::vector(most_pads, *seat())
                                       : pad_players(game_->stage(), view()));
}

void Play::log(const DeviceEvent& event, const Gesture& gesture, std::optional<int> player) {
  const bool down = gesture.stroke == Stroke::press;
  const bool changed = down || gesture.stroke == Stroke::release;
  const Control control = gesture.control.value_or(Wheel::up);
  if (const Key* key = std::get_if<Key>(&control); key != nullptr && changed) {
    device_log_.add(KeyEvent{*key, down, player.value_or(0)});
  }
  const auto* button = std::get_if<PointerButton>(&control);
  if (button != nullptr ? !changed : !std::holds_alternative<PointerMoved>(event)) return;
  if (!player && gesture.stroke != Stroke::release) return;
  const Vec2 place = presenter_.composition().to_world(input_.devices().pointer());
  device_log_.add(PointerEvent{game_->world().resource<Space>()->wrapped(place),
                               button != nullptr ? *button : PointerButton::none,
                               gesture.stroke != Stroke::release, player.value_or(0)});
}

void Play::take(const DeviceEvent& event) {
  if (!prepare()) return;  // the next frame reports it
  for (Instrument* instrument : instruments_) {
    if (instrument->take(event)) return;
  }
  if (online_ && online_->take(event)) return;
  seat_players(event);
  const Gesture gesture = input_.note(event);
  const std::optional<int> player = seat() ? seat() : input_.devices().player_of(event, bindings());
  if (gesture.stroke == Stroke::press && player) hints_->note_press(*gesture.control, *player);
  if (gesture.stroke == Stroke::press && seat()) hints_->note_press(*gesture.control, 0);
  // Before the scenes, which end a drag and with it the choice of its feed.
  if (gesture.stroke == Stroke::release) log(event, gesture, player);
  if (std::holds_alternative<FocusLost>(event)) device_log_.release_all();
  if (std::holds_alternative<WindowClosed>(event)) quit();

  follow_modal();
  offer(event, gesture, player);
  follow_modal();
}

void Play::follow_modal() {
  const bool modal = presenter_.composition().modal() != nullptr;
  if (std::exchange(under_modal_, modal) == modal) return;
  if (modal) {
    input_.let_go();
    device_log_.release_all();
    used_on_modal_.reset();
    return;
  }
  for (const Gesture& held : input_.devices().held()) {
    if (held.control != used_on_modal_ && !std::holds_alternative<PointerButton>(*held.control))
      input_.hold(held);
  }
}

void Play::offer(const DeviceEvent& event, const Gesture& gesture, std::optional<int> player) {
  Composition& scenes = presenter_.composition();
  const Composition::Reception reception = scenes.take(event, player);
  give_from_scenes(reception == Composition::Reception::by_a_screen);
  if (gesture.stroke == Stroke::release) return;
  std::vector<EncodedCommand> bound = input_.commands_for(gesture, bindings());
  if (reception == Composition::Reception::none) {
    input_.hold(gesture);
    if (std::ranges::none_of(bound, is_standard)) log(event, gesture, player);
  } else {
    std::erase_if(bound, [&](const EncodedCommand& given) {
      return reception != Composition::Reception::blocked ||
             !(is_standard(given) || scenes.closes_modal(given));
    });
  }
  const bool used = reception == Composition::Reception::by_a_screen || !bound.empty();
  if (used && gesture.stroke == Stroke::press) used_on_modal_ = gesture.control;
  for (const EncodedCommand& given : bound) give(given, false);
}

void Play::give_from_scenes(bool insistent) {
  for (const EncodedCommand& given : presenter_.composition().take_given()) give(given, insistent);
}

void Play::give(EncodedCommand command, bool insistent) {
  if (!prepare()) return;
  command.player = seat().value_or(command.player);
  Composition& scenes = presenter_.composition();
  const Pointing pointing = Pointing::of(command.player, view(), game_->world(),
                                         scenes.to_world(input_.devices().pointer()));
  for (EncodedCommand& filled : filled_in(command, pointing)) {
    if (filled.local()) {
      if (const Result<> obeyed = scenes.obey(filled); !obeyed) show("", obeyed);
    } else if (insistent || filled.json != command.json) {  // an order to the selected, too
      insistent_.push_back(std::move(filled));
    } else {
      input_.give(std::move(filled));
    }
  }
  give_from_scenes(insistent);
}

void Play::point(Vec2 where, PointerButton button, bool down) {
  if (button == PointerButton::none || where != input_.devices().pointer()) {
    take(PointerMoved{where});
  }
  if (button != PointerButton::none) take(ControlMoved{button, down ? 1.0F : 0.0F});
}

void Play::discard_presses() {
  input_.discard_presses();
  input_.discard_commands();
  device_log_.discard_presses();
}

Input Play::take_input() {
  follow_modal();
  give_out_pads();
  Input input = input_.take(bindings());
  std::vector<EncodedCommand>& commands = input.commands;
  commands.insert(commands.end(), insistent_.begin(), insistent_.end());
  insistent_.clear();
  // What a screen offered may be gone by now, and that must not end the game. A match sees to
  // that by itself.
  std::erase_if(commands, [&](const EncodedCommand& given) {
    const Result<> fits = history_.is_replaying() || online_ ? Result<>() : game_->check(given);
    if (!fits) show("", fits);
    return !fits;
  });
  const std::vector<EncodedCommand> events = device_log_.commands_for(*game_);
  commands.insert(commands.end(), events.begin(), events.end());
  device_log_.clear();
  return input;
}

bool Play::is_input_waiting() const {
  if (history_.is_replaying()) return input_.is_in_use();
  return input_.has_input(bindings()) || !insistent_.empty() ||
         device_log_.has_presses_for(*game_) || game_->tick() < script_.end();
}

}  // namespace orrery
