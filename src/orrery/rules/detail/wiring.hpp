// The named commands that one sentence may set off, directly or through each other.
#pragma once

#include <orrery/rules/detail/bound.hpp>

namespace orrery::detail::rules {

class Wiring {
 public:
  explicit Wiring(const Book& book) : commands_(book.commands.size()) {}

  /// Binds the commands that `wanted` accepts, and those that they lead to. Gives their count.
  std::size_t bind(Access& access, Book& book,
                   FunctionRef<bool(const Book::Definition<StepText>&)> wanted);

  // Both give false if no step applied. A command that comes round to itself goes on in the next
  // tick.
  bool give(const Case& now, Name name) const;
  bool trigger(const Case& now, Entity entity) const;

 private:
  struct Bound {
    const Word* name = nullptr;  ///< null unless it is bound
    std::vector<Finder> triggers;
    Act act;
    mutable bool in_progress = false;
  };

  static bool carry_out(const Bound& command, const Case& outer, Entity trigger);

  std::vector<Bound> commands_;  ///< in the book's order
};

}  // namespace orrery::detail::rules
