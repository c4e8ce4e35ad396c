// Puts, takes and expires effects. They change at once, though a component can be added only at the
// end of a phase: until then an entity's first effects wait here.
#pragma once

#include <map>

#include <orrery/rules/detail/knob_keeper.hpp>

namespace orrery::detail::rules {

struct EffectKind {
  Name name;
  Tick lasts = 0;  ///< 0 for until it is taken
  bool stacks = false;
  Name successor;
  std::vector<std::size_t> knobs;  ///< that it alters, as Knobs numbers them
};

/// For rows that are far apart: starts to fetch what a change of their effects would wait for.
void prefetch_row(const Storage& storage, const Table& table, std::uint32_t row);

class EffectStore {
 public:
  /// `ticks` is the time of a put, or 0 for the effect's own; and for a hold, the time until the
  /// next chance to renew it.
  struct Change {
    EffectVerb verb = EffectVerb::put;
    Tick ticks = 0;
    float strength = 1;
    Entity by;
  };

  EffectStore(Knobs& knobs, const Mistakes& mistakes) : knobs_(&knobs), mistakes_(&mistakes) {}

  static void claim(Access& access, bool writes);

  void define(EffectKind kind) { kinds_.emplace(kind.name, std::move(kind)); }
  /// Null if there is none.
  [[nodiscard]] const EffectKind* kind(Name name) const;
  /// Stops if there is none.
  [[nodiscard]] const EffectKind& known_kind(Name name) const;

  [[nodiscard]] const Effects* of(const Storage& storage, Entity entity) const {
    const auto* own = storage.get<Effects>(entity);
    return own != nullptr ? own : newcomer(entity);
  }
  [[nodiscard]] const Effects* newcomer(Entity entity) const;

  /// False if nothing changed.
  bool change(const SystemRun& run, Entity entity, const EffectKind& kind, const Change& how);
  /// Ends those whose time has come, and puts their successors. `resumed`: it did not run in the
  /// last tick.
  void expire(const SystemRun& run, bool resumed);

 private:
  Effects& edit(const SystemRun& run, Entity entity);
  void put(const SystemRun& run, Entity entity, const EffectKind& kind, const Change& how);
  bool take(const SystemRun& run, Entity entity, const EffectKind& kind, bool holds_too);
  void expire(const SystemRun& run, Entity entity, Tick tick, bool resumed);

  Knobs* knobs_;
  const Mistakes* mistakes_;
  std::map<Name, EffectKind> kinds_;
  std::map<Entity, Effects> newcomers_;  ///< empty between phases
};

}  // namespace orrery::detail::rules
