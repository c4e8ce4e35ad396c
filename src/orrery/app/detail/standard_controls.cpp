#include <orrery/app/detail/standard_controls.hpp>

#include <algorithm>

#include <orrery/game/play_commands.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

const std::vector<Binding>& standard_bindings() {
  static const std::vector<Binding> all{
      Binding{command(Pause{}), {Key::p}, "Pause"}.with_shift(),
      {command(Rewind{}), {Key::r}, "Rewind, while held"},
      {command(ScaleTempo{0.5F}), {Key::left_bracket}, "Slower"},
      {command(ScaleTempo{2}), {Key::right_bracket}, "Faster"},
      {command(SaveGame{}), {Key::f5}, "Quick save"},
      {command(ContinueGame{SaveGame().slot}), {Key::f9}, "Quick load"},
      {command(ToggleScene{"controls"}), {Key::k}, "Controls"},
      {command(ToggleScene{"settings"}), {Key::f10}, "Settings"},
      {command(FullScreen{}), {Key::f11}, "Full screen"},
      {command(ToggleScene{"telemetry"}), {Key::grave}, "Telemetry"},
      {command(TakeOver{}), {Key::f4}, "Take over from a replay"},
      {command(ReverseTime{}), {Key::f6}, "Reverse time"},
      {command(TogglePacing{}), {Key::f7}, "Time waits for input"},
      {command(ReturnToBranch{}), {Key::f8}, "Return to abandoned play"},
      Binding{command(Quit{}), {Key::escape}, "Quit"}.with_shift(),
  };
  return all;
}

}  // namespace

Bindings with_standard_controls(const Bindings& own) {
  Bindings all = own;
  for (Binding binding : standard_bindings()) {
    std::erase_if(binding.controls, [&](Control control) {
      return std::ranges::any_of(own.all, [&](const Binding& other) {
        return other.shift == binding.shift && other.has(control);
      });
    });
    all.all.push_back(std::move(binding));
  }
  return all;
}

bool is_standard(const EncodedCommand& command) {
  return std::ranges::any_of(standard_bindings(), [&](const Binding& binding) {
    return binding.command.type == command.type && binding.command.json == command.json;
  });
}

}  // namespace orrery
