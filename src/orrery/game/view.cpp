#include <orrery/game/view.hpp>

#include <algorithm>

#include <orrery/core/name.hpp>

namespace orrery {

Feed* View::feed(std::string_view name) {
  const auto found = std::ranges::find(feeds, name, &Feed::name);
  return found != feeds.end() ? &*found : nullptr;
}

std::string View::unknown_feed(std::string_view name) const {
  std::vector<std::string> names(feeds.size());
  std::ranges::transform(feeds, names.begin(), &Feed::name);
  return unknown_name("feed", name, names);
}

bool View::shows(std::string_view scene) const { return std::ranges::count(shown, scene) > 0; }

void View::show(const std::string& scene) {
  std::string name = scene;  // it may be an element of either list
  std::erase(hidden, name);
  std::erase(shown, name);
  shown.push_back(std::move(name));
}

void View::hide(const std::string& scene) {
  std::string name = scene;
  std::erase(shown, name);
  std::erase(hidden, name);
  hidden.push_back(std::move(name));
}

}  // namespace orrery
