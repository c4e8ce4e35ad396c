#include <orrery/plugins/pure/given.hpp>

#include <algorithm>

#include <orrery/frame/mesh_shelf.hpp>
#include <orrery/input/actions.hpp>

namespace orrery::pure {

Manifest Manifest::of(std::vector<std::string> names) {
  std::ranges::copy(MeshShelf().names(), std::back_inserter(names));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  Manifest manifest;
  for (const std::string& name : names) manifest.entries.push_back({name, name});
  return manifest;
}

MeshId Manifest::find(std::string_view name) const {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  if (found != entries.end()) return found->id;
  std::vector<std::string> known;
  known.reserve(entries.size());
  for (const Entry& entry : entries) known.push_back(entry.name);
  report_unknown_mesh(name, known);
  return {};
}

Input Input::holding(std::string action, float amount) const {
  Input more = *this;
  more.given_.push_back({std::move(action), amount});
  return more;
}

Input Input::pressing(std::string action) const {
  Input more = holding(std::move(action));
  more.given_.back().pressed = true;
  return more;
}

bool Input::pressed(std::string_view action) const {
  return std::ranges::any_of(
             given_, [&](const Given& one) { return one.pressed && one.action == action; }) ||
         (actions_ != nullptr && actions_->pressed(action));
}

float Input::amount(std::string_view action) const {
  const auto found = std::ranges::find(given_, action, &Given::action);
  if (found != given_.end()) return found->amount;
  return actions_ != nullptr ? actions_->amount(action) : 0;
}

Vec2 Input::direction() const {
  const Vec2 way{axis("left", "right"), axis("down", "up")};
  return way / greater(1, length(way));
}

}  // namespace orrery::pure
