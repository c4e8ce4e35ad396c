// A stage: a level, a menu or any other part of a game with a World of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/input/bindings.hpp>

namespace orrery {

/// A definition, with no state: the stage gets a fresh World and fresh plugins at each entry.
/// Write one with `stage("name")`.
struct Stage {
  std::string name;
  Space space;
  std::function<void(Plugins&)> plugins;
  std::vector<System> spawn;
  std::vector<System> loaded;
  std::vector<PlacedSystem> systems;
  Bindings controls;
  std::vector<std::function<Result<>(Scenes&)>> scenes;
};

/// The order of the builder's sections. The gaps are for sections that plugins bring.
namespace section {
inline constexpr int space = 100;
inline constexpr int plugins = 200;
inline constexpr int spawn = 500;
inline constexpr int loaded = 550;
inline constexpr int systems = 600;
inline constexpr int controls = 700;
inline constexpr int scenes = 800;
}  // namespace section

/// Sections come in a fixed order, each at most once, and any may be left out.
template <int last>
class [[nodiscard]] StageBuilder : public Stage {
 public:
  explicit StageBuilder(Stage so_far) : Stage(std::move(so_far)) {}

  /// Any section: `change(Stage&)` at the place `order`. The ones below are made of this.
  template <int order, class Change>
  StageBuilder<order> with(Change&& change) const {
    static_assert(order > last,
                  "A stage's sections are out of order, or one is repeated. The order is: space, "
                  "plugins, spawn, loaded, systems, controls, scenes.");
    Stage next = *this;
    change(next);
    return StageBuilder<order>(std::move(next));
  }

  auto space(Space extent) const {
    return with<section::space>([&](Stage& next) { next.space = extent; });
  }

  auto plugins(std::function<void(Plugins&)> add) const {
    return with<section::plugins>([&](Stage& next) { next.plugins = std::move(add); });
  }

  /// Systems that run once on entry, one by one. One that returns an error keeps the stage from
  /// starting.
  template <class... Functions>
  auto spawn(Functions... functions) const {
    return with<section::spawn>([&](Stage& next) { (next.spawn.emplace_back(functions), ...); });
  }

  /// Systems that run once, in place of those of `spawn`, when the stage is entered from a save.
  template <class... Functions>
  auto loaded(Functions... functions) const {
    return with<section::loaded>([&](Stage& next) { (next.loaded.emplace_back(functions), ...); });
  }

  /// Systems that run every tick: after the plugins', unless placed with `before` or `after`.
  /// A std::vector<PlacedSystem> stands for all that it holds.
  template <class... Functions>
  auto systems(Functions... functions) const {
    return with<section::systems>([&](Stage& next) { (add_systems(next, functions), ...); });
  }

  auto controls(std::vector<Binding> bindings) const {
    return with<section::controls>([&](Stage& next) { next.controls = {std::move(bindings)}; });
  }

  /// Each is a painter, `void(Painting&)`, or a function of `Scenes&` that loads pictures and adds
  /// painters, and may return a Result<>.
  template <class... Functions>
  auto scenes(Functions... functions) const {
    return with<section::scenes>([&](Stage& next) { (add_scene(next, functions), ...); });
  }

 private:
  static void add_systems(Stage& next, const std::vector<PlacedSystem>& several) {
    next.systems.insert(next.systems.end(), several.begin(), several.end());
  }
  template <class Function>
  static void add_systems(Stage& next, const Function& one) {
    next.systems.emplace_back(one);
  }

  template <class Function>
  static void add_scene(Stage& next, Function function) {
    next.scenes.emplace_back([function](Scenes& all) -> Result<> {
      if constexpr (std::is_invocable_v<Function, Painting&>) {
        all.add(function);
      } else if constexpr (std::is_void_v<std::invoke_result_t<Function, Scenes&>>) {
        function(all);
      } else {
        return function(all);
      }
      return {};
    });
  }
};

inline StageBuilder<0> stage(std::string name) { return StageBuilder<0>({std::move(name)}); }

}  // namespace orrery
