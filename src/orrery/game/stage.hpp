// A stage: a level, a menu or any other part of a game with a World of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <orrery/contracts/space.hpp>
#include <orrery/game/players.hpp>
#include <orrery/game/plugin.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/input/bindings.hpp>

namespace orrery {

class Kinds;
class Rules;

template <class Section>
  requires std::is_same_v<Section, Rules> || std::is_same_v<Section, Kinds> ||
           std::is_same_v<Section, Plugins>
struct SourceOf<Section> {
  static_assert(!std::is_class_v<Section>,
                "This definition is in the wrong section. A function of Plugins& goes in "
                "`plugins`, one of Rules& in `rules`, and one of Kinds& in `kinds`.");
};

/// A definition, with no state: the stage gets a fresh World and fresh plugins at each entry.
/// Write one with `stage("name")`.
struct Stage {
  // Not inline, which keeps a game's build short.
  explicit Stage(std::string called = {});
  Stage(const Stage&);
  Stage(Stage&&) noexcept;
  Stage& operator=(const Stage&);
  Stage& operator=(Stage&&) noexcept;
  ~Stage();

  std::string name;
  Space space;
  std::function<void(Plugins&)> plugins;
  std::vector<std::function<void(Rules&)>> rules;
  std::vector<std::function<void(Kinds&)>> kinds;
  std::vector<System> spawn;
  std::vector<System> loaded;
  std::vector<PlacedSystem> systems;
  Players players;
  Bindings controls;
  std::vector<std::function<Result<>(Scenes&)>> scenes;
  std::vector<detail::PluginSection> plugin_sections;
};

/// The order of the builder's sections. The gaps are for sections that plugins bring.
namespace section {
inline constexpr int space = 100;
inline constexpr int plugins = 200;
inline constexpr int rules = 300;
inline constexpr int kinds = 400;
inline constexpr int spawn = 500;
inline constexpr int loaded = 550;
inline constexpr int systems = 600;
inline constexpr int players = 650;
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
                  "plugins, rules, kinds, spawn, loaded, systems, players, controls, scenes.");
    Stage next = *this;
    change(next);
    return StageBuilder<order>(std::move(next));
  }

  auto space(Space extent) const {
    return with<section::space>([&](Stage& next) { next.space = extent; });
  }

  /// A section that a plugin brings: a struct with `static constexpr int order`. The plugin gets it
  /// from `Setup::section`.
  template <class Section>
  auto section(Section content) const {
    return with<Section::order>([&](Stage& next) {
      next.plugin_sections.push_back({detail::slot_of<Section>(), detail::spelling<Section>(),
                                      std::make_shared<const Section>(std::move(content))});
    });
  }

  template <class Function>
  auto plugins(Function add) const {
    static_assert(std::is_invocable_v<Function&, Plugins&>,
                  "This definition is in the wrong section. `plugins` takes a function of "
                  "Plugins&; one of Rules& goes in `rules`, and one of Kinds& in `kinds`.");
    return with<section::plugins>([&](Stage& next) { next.plugins = std::move(add); });
  }

  /// Functions of `Rules&` that define roles, effects, plans and commands.
  template <class... Functions>
  auto rules(Functions... functions) const {
    static_assert((std::is_invocable_v<Functions&, Rules&> && ...),
                  "This definition is in the wrong section. `rules` takes functions of Rules&; one "
                  "of Kinds& goes in `kinds`, and a system in `systems`.");
    return with<section::rules>([&](Stage& next) { (next.rules.emplace_back(functions), ...); });
  }

  /// Functions of `Kinds&`.
  template <class... Functions>
  auto kinds(Functions... functions) const {
    static_assert((std::is_invocable_v<Functions&, Kinds&> && ...),
                  "This definition is in the wrong section. `kinds` takes functions of Kinds&; one "
                  "of Rules& goes in `rules`, and a system in `spawn` or `systems`.");
    return with<section::kinds>([&](Stage& next) { (next.kinds.emplace_back(functions), ...); });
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

  /// Their numbers are their places in the list.
  auto players(std::vector<PlayerSettings> list) const {
    return with<section::players>([&](Stage& next) { next.players = {std::move(list)}; });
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

inline StageBuilder<0> stage(std::string name) { return StageBuilder<0>(Stage(std::move(name))); }

}  // namespace orrery
