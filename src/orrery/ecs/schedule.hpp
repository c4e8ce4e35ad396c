// The schedule: runs systems over a World, one tick at a time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <orrery/ecs/system.hpp>

namespace orrery {

/// The parts of a tick, in order. Deferred changes apply at the end of each.
enum class Phase { pre_update, update, post_update };

/// The result is always that of running the systems one by one, by phase and then in the order
/// they were added. Under `Workers::run`, systems whose access does not conflict run side by side.
/// A schedule holds no state of the simulation, so it may run any World.
class Schedule {
 public:
  Schedule();
  Schedule(Schedule&&) noexcept;
  Schedule& operator=(Schedule&&) noexcept;
  ~Schedule();

  Schedule& add(System system, Phase phase = Phase::update);

  /// Offers an object to systems added later, as Service<T>. It must outlive the schedule.
  template <class T>
  void provide(T& service) {
    belongings_->services[detail::slot_of<std::remove_const_t<T>>()] =
        const_cast<std::remove_const_t<T>*>(&service);
  }

  /// Adds the default value of each resource that a system needs and the World lacks.
  void prepare(World& world);
  /// One tick. If a system fails, the World is left in mid-tick: restore it or drop it.
  Result<> run(World& world);
  /// Runs the systems between ticks, as set-up: one by one, each seeing all that the last did.
  Result<> run_once(World& world);
  /// Replaces every Cache with a fresh one, which must change no result.
  void drop_caches();

  /// The systems' names, grouped as they may run side by side.
  [[nodiscard]] std::vector<std::vector<std::string>> waves();

 private:
  struct Entry;
  /// Systems between two points at which deferred changes apply.
  struct Stretch {
    std::vector<Entry*> in_order;
    std::vector<std::vector<Entry*>> waves;
  };

  void plan();
  static void prepare(const Entry& entry, World& world);
  static Result<> run(const Stretch& stretch, World& world);

  std::unique_ptr<detail::Belongings> belongings_;
  std::vector<std::unique_ptr<Entry>> entries_;
  std::vector<Stretch> stretches_;  ///< empty until planned
};

}  // namespace orrery
