// What a Schedule holds for each of its systems.
#pragma once

#include <optional>

#include <orrery/ecs/detail/watch.hpp>
#include <orrery/ecs/schedule.hpp>

namespace orrery::detail {

/// A system or its hooks, which have an access each.
struct Actor : SystemFacts {
  explicit Actor(SystemFacts facts) : SystemFacts(std::move(facts)) {}

  /// Calls it. An error or an exception comes back with this name in it.
  Result<> attempt(const SystemRun& run, FunctionRef<Result<>()> function) const;
  /// Adds the resources and event lists that it claims.
  void prepare(Storage& storage) const;
};

struct Hooks : Actor {
  Hooks(const SystemFacts& owner, const SystemDefinition& definition);

  const Pattern& pattern;
  Watch watch;
  RunHook arrival;
  RunHook departure;
};

struct ScheduleEntry : Actor {
  using Actor::Actor;

  /// Does nothing but keep its events for later, unless it is chosen and has its event.
  void run(World& world, std::string_view state_name);
  void apply_changes(World& world, ScheduleObserver* observer);
  [[nodiscard]] bool is_in(std::string_view set) const;

  Phase phase = Phase::update;
  std::vector<std::string> sets;
  std::vector<RunSystem> parts;
  std::unique_ptr<Hooks> hooks;
  std::size_t wave = 0;

  // Of the run in progress.
  ChangeList changes;
  std::uint32_t earlier_place = 0;
  bool chosen = true;
  bool ran = false;
  Result<> outcome;
};

/// Runs hooks, and applies their changes, until there are no more. Their events count as coming
/// from the system at `place`.
Result<> settle(World& world, std::span<Hooks* const> hooks, std::uint32_t place,
                ScheduleObserver* observer);

}  // namespace orrery::detail
