// The schedule: runs systems over a World, one tick at a time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <orrery/ecs/system.hpp>

namespace orrery {

/// The parts of a tick, in order. Deferred changes apply at the end of each. Only a World's first
/// tick has `init`.
enum class Phase { init, pre_update, update, post_update };

/// The set of all systems but those that run only on an event.
inline constexpr std::string_view every_set = "all";

/// A resource: the sets whose systems a tick runs. A change counts from the next tick, or if
/// it is made in the init phase, from the end of that.
struct RunningSets {
  std::vector<std::string> names = std::vector(1, std::string(every_set));
};

/// How often hooks may set each other off at one point of a tick, before that is an error.
inline constexpr std::size_t most_hook_rounds = 10'000;

namespace detail {
struct Hooks;
struct ScheduleEntry;
}  // namespace detail

/// What a schedule knows of one of its systems.
struct SystemFacts {
  std::string name;  ///< for messages
  /// Unique in the schedule, and the same when systems are reordered. Saves go by it.
  std::string lasting_name;
  Access access;
  std::uint32_t place = 0;
};

/// Hears of everything that may change the World in a run, one call at a time, in an order that
/// does not depend on the threads. The checks use it to find the system at fault. A system's hooks
/// come with facts of their own: its place, its names with " (hooks)", and their own access.
class ScheduleObserver {
 public:
  virtual ~ScheduleObserver() = default;
  /// Others that do not conflict with it may have run too.
  virtual void ran(const SystemFacts& system, const World& world) = 0;
  /// Its deferred changes, of which there were some.
  virtual void applied(const SystemFacts& system, const World& world) = 0;
};

/// The result is always that of running the systems one by one, by phase and then in the order
/// they were added. Under `Workers::run`, systems whose access does not conflict run side by side.
/// A schedule holds no state of the simulation, so it may run any World. A World is run by one
/// schedule: to run some systems apart from the others, put them in a set.
class Schedule {
 public:
  Schedule();
  Schedule(Schedule&&) noexcept;
  Schedule& operator=(Schedule&&) noexcept;
  ~Schedule();

  Schedule& add(const System& system, Phase phase = Phase::update);
  /// Before the phase's other systems.
  Schedule& add_first(const System& system, Phase phase);
  /// Before any system is added. It must outlive the schedule.
  void keep_knobs(detail::KnobKeeper& keeper) { knobs_ = &keeper; }

  /// Offers an object to systems added later, as Service<T>. It must outlive the schedule.
  template <class T>
  void provide(T& service) {
    belongings_->services[detail::slot_of<std::remove_const_t<T>>()] =
        const_cast<std::remove_const_t<T>*>(&service);
  }

  /// Adds the default value of each resource that a system needs and the World lacks.
  void prepare(World& world);
  /// One tick, of the World's RunningSets or else of all. If a system fails, the World is left in
  /// mid-tick: restore it or drop it.
  Result<> run(World& world);
  /// One tick of that set. Init, hooks and event-only systems with no set run in any tick.
  Result<> run(World& world, std::string_view set);
  /// Runs the systems between ticks, as set-up: one by one, each seeing all that the last did.
  Result<> run_once(World& world);
  /// For the engine. Marks a World as past its first tick, so that the init phase does not run in
  /// it.
  void pass_over_init(World& world) const;
  /// Replaces every Cache with a fresh one, which must change no result.
  void drop_caches();

  /// Null for none.
  void observe(ScheduleObserver* observer) { observer_ = observer; }
  /// In order of place.
  [[nodiscard]] std::vector<const SystemFacts*> systems();
  /// The names of a set's systems, in order.
  [[nodiscard]] std::vector<std::string> systems_in(std::string_view set) const;
  /// For the engine. The systems' names, grouped as they may run side by side.
  [[nodiscard]] std::vector<std::vector<std::string>> waves();

 private:
  using Entry = detail::ScheduleEntry;
  /// Systems between two points at which deferred changes apply.
  struct Stretch {
    std::vector<Entry*> in_order;
    std::vector<std::vector<Entry*>> waves;
  };

  std::unique_ptr<Entry> entry_for(const System& system, Phase phase);
  Result<> settle(World& world, std::uint32_t place);
  void plan();
  Result<> choose(std::span<const std::string> sets);
  Result<> choose_running(const World& world);
  /// `follows_world`: the sets are those of its RunningSets.
  Result<> run_chosen(World& world, bool follows_world);
  [[nodiscard]] bool has_init() const;
  Result<> run(const Stretch& stretch, World& world, std::string_view state_name = {});

  std::unique_ptr<detail::Belongings> belongings_;
  std::vector<std::unique_ptr<Entry>> entries_;
  std::vector<Stretch> stretches_;     ///< empty until planned
  std::vector<detail::Hooks*> hooks_;  ///< in order of place, once planned
  ScheduleObserver* observer_ = nullptr;
  detail::KnobKeeper* knobs_ = nullptr;
};

}  // namespace orrery
