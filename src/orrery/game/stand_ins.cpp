#include <orrery/game/stand_ins.hpp>

#include <cmath>

#include <orrery/codec/json.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/game/view.hpp>

// A stand-in is found as text. None can be mistaken for a part of a string, where the quotes of
// its keys would be escaped.

namespace orrery {
namespace {

template <class T>
std::string as_json(const T& value) {
  return to_json(ValueView::of(value));
}

/// `"x": 1, "y": 2`
std::string coordinates_of(Vec2 place) {
  const std::string json = as_json(place);
  return json.substr(1, json.size() - 2);
}

bool mentions(const EncodedCommand& command, const std::string& stand_in) {
  return command.json.find(stand_in) != std::string::npos;
}

void substitute(EncodedCommand& command, const std::string& stand_in, const std::string& value) {
  for (std::size_t at = 0; (at = command.json.find(stand_in, at)) != std::string::npos;
       at += value.size()) {
    command.json.replace(at, stand_in.size(), value);
  }
}

}  // namespace

Pointing Pointing::of(int player, const View& view, const World& world,
                      std::optional<Vec2> cursor) {
  Pointing pointing;
  if (cursor && std::isfinite(cursor->x) && std::isfinite(cursor->y)) {
    const auto* space = world.resource<Space>();
    pointing.cursor = space != nullptr ? space->wrapped(*cursor) : *cursor;
  }
  for (const PlayerSelection& selection : view.selections) {
    if (selection.player != player) continue;
    for (const Entity entity : selection.entities) {
      if (world.alive(entity)) pointing.selected.push_back(entity);
    }
    if (world.alive(selection.hovered)) pointing.hovered = selection.hovered;
  }
  return pointing;
}

bool has_stand_ins(const EncodedCommand& command) {
  return mentions(command, as_json(the_selected)) || mentions(command, as_json(the_hovered)) ||
         mentions(command, coordinates_of(the_cursor));
}

std::vector<EncodedCommand> filled_in(EncodedCommand command, const Pointing& pointing) {
  if (const std::string cursor = coordinates_of(the_cursor); mentions(command, cursor)) {
    if (!pointing.cursor) return {};
    substitute(command, cursor, coordinates_of(*pointing.cursor));
  }
  if (const std::string hovered = as_json(the_hovered); mentions(command, hovered)) {
    if (!pointing.hovered) return {};
    substitute(command, hovered, as_json(pointing.hovered));
  }
  const std::string selected = as_json(the_selected);
  if (!mentions(command, selected)) return {std::move(command)};
  if (pointing.selected.empty()) return {};
  substitute(command, "[" + selected + "]", as_json(pointing.selected));
  if (!mentions(command, selected)) return {std::move(command)};
  std::vector<EncodedCommand> each(pointing.selected.size(), command);
  for (std::size_t i = 0; i < each.size(); ++i) {
    substitute(each[i], selected, as_json(pointing.selected[i]));
  }
  return each;
}

}  // namespace orrery
