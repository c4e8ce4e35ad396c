// Putting a tick's contacts in order, and telling how they differ from the last tick's.
#pragma once

#include <orrery/ecs/events.hpp>
#include <orrery/plugins/collision/detail/solver.hpp>

namespace orrery::detail::collision {

class Reporter {
 public:
  void report_contacts(std::span<const Solver> solvers, std::vector<Contact>& touching,
                       Emit<ContactBegan> began, Emit<ContactEnded> ended);
  void report_overlaps(std::span<const Overlap> now, std::vector<Overlap>& sensed,
                       Emit<SensorEntered> entered, Emit<SensorExited> exited);

 private:
  /// Places in the earlier list and in the later.
  struct Difference {
    std::span<const std::uint32_t> gone;
    std::span<const std::uint32_t> come;
  };

  void sort(std::span<const Solver> solvers);
  template <class Entry>
  Difference compare(std::span<const Entry> before, std::span<const Entry> now);

  KeySort sort_;
  std::vector<const Contact*> unsorted_;
  std::vector<Contact> sorted_;
  std::vector<std::uint64_t> old_keys_;
  std::vector<std::uint64_t> new_keys_;
  std::vector<std::uint32_t> gone_;
  std::vector<std::uint32_t> come_;
};

}  // namespace orrery::detail::collision
