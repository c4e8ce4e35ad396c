#include <orrery/app/detail/device_log.hpp>

#include <algorithm>

#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

using LoggedEvent = std::variant<KeyEvent, PointerEvent>;

bool is_move(const LoggedEvent& event) {
  const auto* pointer = std::get_if<PointerEvent>(&event);
  return pointer != nullptr && pointer->button == PointerButton::none;
}

bool is_read_in(const RunningGame& game, const LoggedEvent& event) {
  const Type* type = std::visit([]<class Held>(const Held&) { return &type_of<Held>(); }, event);
  return std::ranges::count(game.command_types(), type) != 0;
}

/// Gives whether it changes anything. A release becomes that of the player who pressed.
template <class Event, class Which>
bool note_state(std::vector<LoggedEvent>& down, Event& event, Which Event::* which) {
  const auto press = std::ranges::find_if(down, [&](const LoggedEvent& other) {
    return std::holds_alternative<Event>(other) && std::get<Event>(other).*which == event.*which;
  });
  if ((press != down.end()) == event.down) return false;
  if (event.down) {
    down.emplace_back(event);
  } else {
    event.player = std::get<Event>(*press).player;
    down.erase(press);
  }
  return true;
}

}  // namespace

void DeviceLog::add(KeyEvent event) {
  if (note_state(down_, event, &KeyEvent::key)) events_.emplace_back(event);
}

void DeviceLog::add(PointerEvent event) {
  if (!is_move(event) && !note_state(down_, event, &PointerEvent::button)) return;
  if (is_move(event) && !events_.empty() && is_move(events_.back())) events_.pop_back();
  events_.emplace_back(event);
}

void DeviceLog::release_all() {
  for (Event& event : std::exchange(down_, {})) {
    std::visit([](auto& held) { held.down = false; }, event);
    events_.push_back(event);
  }
}

void DeviceLog::discard_presses() {
  std::erase_if(events_, [](const Event& event) {
    return is_move(event) || std::visit([](const auto& held) { return held.down; }, event);
  });
}

std::vector<EncodedCommand> DeviceLog::commands_for(const RunningGame& game) const {
  std::vector<EncodedCommand> commands;
  for (const Event& event : events_) {
    if (!is_read_in(game, event)) continue;
    commands.push_back(
        std::visit([](const auto& held) { return command(held, held.player); }, event));
  }
  return commands;
}

bool DeviceLog::has_presses_for(const RunningGame& game) const {
  return std::ranges::any_of(
      events_, [&](const Event& event) { return !is_move(event) && is_read_in(game, event); });
}

}  // namespace orrery
