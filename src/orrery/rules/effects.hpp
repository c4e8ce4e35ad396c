// The effects that an entity bears. What they do is defined in the stage's `rules` section.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/core/small_list.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// One putting of an effect. It ends as the later of its two ticks begins, unless a hold lies
/// beneath.
struct RunningEffect {
  static constexpr Tick until_taken = std::numeric_limits<Tick>::max();

  Name effect;
  Tick since = 0;
  Tick until = 0;       ///< 0 if it is only held
  Tick held_until = 0;  ///< 0 unless it is held
  Entity by;            ///< whose rule, plan or trigger put it
  float strength = 1;   ///< that of the hold while it is held
  float put_strength = 1;

  [[nodiscard]] constexpr Tick end() const { return until > held_until ? until : held_until; }
};

/// A hold that goes on beneath a newer and shorter one of another strength.
struct HoldBeneath {
  Name effect;
  Entity by;
  Tick until = 0;
  float strength = 1;
};

/// An entity gets this with its first effect, and keeps it. Read it, and do not write it.
struct Effects {
  SmallList<RunningEffect, 1> running;  ///< oldest first
  std::vector<HoldBeneath> beneath;

  /// The oldest of that name, or null.
  [[nodiscard]] const RunningEffect* find(Name effect) const {
    for (const RunningEffect& one : running) {
      if (one.effect == effect) return &one;
    }
    return nullptr;
  }
  [[nodiscard]] bool has(Name effect) const { return find(effect) != nullptr; }
  /// How many times it is stacked.
  [[nodiscard]] std::size_t count(Name effect) const {
    return static_cast<std::size_t>(std::ranges::count(running, effect, &RunningEffect::effect));
  }
};

/// For painters and tests. A system takes EffectReader or EffectWriter.
bool bears(const World& world, Entity entity, Name effect);

/// A moment, heard before the plugins next run. Each of a stack has its own, and a refresh has
/// none.
struct EffectChanged {
  enum class Change : std::uint8_t { began, expired, taken };

  Entity entity;
  Entity other;  ///< who put it
  Name effect;
  Change change = Change::began;
};

namespace detail::rules {
class EffectStore;
}

/// A system parameter that reads effects, those just put included.
class EffectReader {
 public:
  EffectReader(detail::rules::EffectStore& store, const SystemRun& run)
      : store_(&store), run_(&run) {}

  /// An effect that the stage does not define stops the game, with the nearest name.
  [[nodiscard]] bool bears(Entity entity, Name effect) const;
  /// Null for an entity that has never borne any.
  [[nodiscard]] const Effects* of(Entity entity) const;

  class Source {
   public:
    explicit Source(Access& access);
    [[nodiscard]] EffectReader make(const SystemRun& run) const { return {*store_, run}; }

   protected:
    detail::rules::EffectStore* store_;
  };

 protected:
  detail::rules::EffectStore* store_;
  const SystemRun* run_;
};

struct EffectOptions {
  std::optional<Duration> lasting;  ///< in place of the effect's own time
  float strength = 1;
  Entity by;
};

/// A system parameter that also changes effects, at once. Each function gives false if it changed
/// nothing, as for a dead entity. One that this system has just spawned counts as alive.
class EffectWriter : public EffectReader {
 public:
  using EffectReader::EffectReader;

  bool put(Entity entity, Name effect, const EffectOptions& how = {}) const;
  /// The whole stack.
  bool take(Entity entity, Name effect) const;
  bool toggle(Entity entity, Name effect, const EffectOptions& how = {}) const;
  /// Through the next tick.
  bool hold(Entity entity, Name effect, const EffectOptions& how = {}) const;

  class Source : public EffectReader::Source {
   public:
    explicit Source(Access& access);
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
    [[nodiscard]] EffectWriter make(const SystemRun& run) const { return {*store_, run}; }
  };
};

extern template const Type& type_of<Effects>();
extern template const Type& type_of<HoldBeneath>();
extern template const Type& type_of<RunningEffect>();

}  // namespace orrery
