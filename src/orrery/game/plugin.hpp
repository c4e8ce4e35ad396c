// The one extension point. The engine's plugins and a game's own are written the same way.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <orrery/contracts/provided.hpp>
#include <orrery/ecs/schedule.hpp>
#include <orrery/ecs/system_over.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/game/kind_needs.hpp>
#include <orrery/rules/hosts.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery {

/// A system and where it goes in the tick. Unless placed, it follows all that were added before
/// it in the update phase: a stage's own systems follow its plugins'.
struct PlacedSystem {
  template <class Function>
    requires(!std::is_same_v<Function, PlacedSystem>)
  PlacedSystem(Function function) : system(std::move(function)) {}

  struct Anchor {
    detail::Slot plugin;
    std::string_view plugin_name;
    bool before;
  };
  System system;
  Phase phase = Phase::update;
  std::optional<Anchor> anchor;
  bool last = false;
};

/// Just before the first system of a plugin, in its phase. The plugin's init systems count only for
/// another one.
template <class APlugin>
PlacedSystem before(PlacedSystem placed) {
  placed.anchor = {detail::slot_of<APlugin>(), detail::spelling<APlugin>(), true};
  return placed;
}

/// After the last system of a plugin, in its phase, and after others placed there earlier.
template <class APlugin>
PlacedSystem after(PlacedSystem placed) {
  placed.anchor = {detail::slot_of<APlugin>(), detail::spelling<APlugin>(), false};
  return placed;
}

inline PlacedSystem during(Phase phase, PlacedSystem placed) {
  placed.phase = phase;
  return placed;
}

/// After the phase's other systems, and before its deferred changes apply. Plugins' come last.
inline PlacedSystem at_end_of(Phase phase, PlacedSystem placed) {
  placed.last = true;
  return during(phase, std::move(placed));
}

class Plugins;

namespace detail {
struct PluginSection {
  Slot slot;
  std::string_view name;
  std::shared_ptr<const void> content;
};
}  // namespace detail

/// What a plugin installs itself into.
class Setup {
 public:
  void add(PlacedSystem system);
  /// One that `before` and `after` pass over.
  void add_helper(PlacedSystem system);
  /// Runs once after the `spawn` section, before roles are cast. It also runs when the stage is
  /// entered from a save, so it must leave alone what it has done already.
  void on_entry(System system);
  /// The stage's fresh World, for the starting values of resources. It already has the Time, the
  /// Space and the game's options.
  [[nodiscard]] World& world() const;
  /// What the stage gave to `StageBuilder::section`, or null.
  template <class Section>
  [[nodiscard]] const Section* section() const {
    return static_cast<const Section*>(take_section(detail::slot_of<Section>()));
  }
  /// For what is wrong with the plugin's settings. The stage will not start.
  [[nodiscard]] Mistakes& mistakes() const;
  /// For the defaults and requirements that go with the plugin's components.
  [[nodiscard]] KindNeeds kinds() const;
  /// Systems that take `Provided<Contract>` get a Parameter, which derives from the contract.
  template <class Contract, class Parameter>
  void provide() const {
    if (!providers().add<Contract, Parameter>())
      report_second_provider(detail::spelling<Contract>());
  }

  /// They get this member of the plugin.
  template <class Contract>
  void provide(const Contract& object) const {
    if (!providers().add(object)) report_second_provider(detail::spelling<Contract>());
  }

 private:
  [[nodiscard]] Providers& providers() const;
  void report_second_provider(std::string_view contract) const;
  friend class Plugins;
  [[nodiscard]] const void* take_section(detail::Slot slot) const;
  Setup(Plugins& plugins, detail::Slot owner) : plugins_(&plugins), owner_(owner) {}

  Plugins* plugins_;
  detail::Slot owner_;
};

/// A capability: systems, and the resources they start with. The object holds configuration only.
/// State goes in the World and scratch memory in a Cache, so that rewinding needs no code. It takes
/// the plugins that it depends on as constructor arguments, and lives as long as its stage runs.
class Plugin {
 public:
  Plugin() = default;
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  virtual ~Plugin() = default;

  virtual void install(Setup& setup) = 0;
};

/// The plugins of a running stage. There is no way to look one up: keep what `add` returns.
class Plugins {
 public:
  Plugins(World& world, std::span<const detail::PluginSection> sections, Mistakes& mistakes,
          detail::KindTable& kinds)
      : world_(&world),
        sections_(sections),
        taken_(sections.size()),
        mistakes_(&mistakes),
        kinds_(&kinds) {}
  Plugins(const Plugins&) = delete;
  Plugins& operator=(const Plugins&) = delete;
  ~Plugins();

  template <class APlugin, class... Arguments>
  APlugin& add(Arguments&&... arguments) {
    static_assert(std::is_base_of_v<Plugin, APlugin>, "A plugin derives from orrery::Plugin.");
    static_assert(std::is_constructible_v<APlugin, Arguments...>,
                  "These are not the plugin's constructor arguments. It takes the plugins that it "
                  "depends on: auto& motion = plugins.add<Motion>(); "
                  "plugins.add<Collision>(motion);");
    auto plugin = std::make_unique<APlugin>(std::forward<Arguments>(arguments)...);
    APlugin& added = *plugin;
    install(std::move(plugin), detail::slot_of<APlugin>(), plugin_name<APlugin>());
    return added;
  }

  /// Puts the systems of all plugins that were added so far in a set too, so that they run with
  /// it: see RunningSets.
  void run_in(const std::string& set);

  /// For reading the game's options.
  [[nodiscard]] const World& world() const { return *world_; }

  // For the engine.

  /// Ends the `plugins` section.
  void close();
  /// Adds the plugins' systems and then the stage's to a schedule, in their places.
  void schedule(const std::vector<PlacedSystem>& own, Schedule& schedule) const;
  [[nodiscard]] const std::vector<System>& entry_systems() const { return entry_systems_; }
  [[nodiscard]] Providers& providers() { return providers_; }

 private:
  friend class Setup;
  struct Installed {
    std::unique_ptr<Plugin> plugin;
    detail::Slot slot;
    std::string name;
  };
  struct Owned {
    PlacedSystem placed;
    detail::Slot owner;
    bool closing = false;  ///< a plugin's `at_end_of`, which follows the stage's
  };

  void install(std::unique_ptr<Plugin> plugin, detail::Slot slot, const std::string& name);

  World* world_;
  std::span<const detail::PluginSection> sections_;
  std::vector<bool> taken_;
  Mistakes* mistakes_;
  detail::KindTable* kinds_;
  std::vector<Installed> installed_;
  std::vector<Owned> systems_;
  std::vector<System> entry_systems_;
  Providers providers_;
  bool closed_ = false;
};

}  // namespace orrery
