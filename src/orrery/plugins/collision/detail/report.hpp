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
  void sort(std::span<const Solver> solvers);

  struct Keyed {
    std::uint64_t key;
    const Contact* contact;
  };
  std::vector<Keyed> keyed_;
  std::vector<std::uint32_t> bucket_starts_;
  std::vector<Contact> sorted_;
  std::vector<ContactBegan> began_;
  std::vector<ContactEnded> ended_;
  std::vector<SensorEntered> entered_;
  std::vector<SensorExited> exited_;
};

}  // namespace orrery::detail::collision
