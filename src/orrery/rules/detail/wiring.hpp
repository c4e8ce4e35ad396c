// The named commands that one sentence may set off, directly or through each other.
#pragma once

#include <orrery/rules/detail/bound.hpp>

namespace orrery::detail::rules {

/// An event: a named command that is left for the next tick.
struct CameRound {
  Name command;
  Entity trigger;
};

class Wiring {
 public:
  explicit Wiring(const Book& book) : commands_(book.commands.size()) {}

  /// Binds the commands that `wanted` accepts, and those that they lead to. Gives their count.
  std::size_t bind(Access& access, Book& book,
                   FunctionRef<bool(const Book::Definition<StepText>&)> wanted);

  // Both give false if no step applied. A command that comes round to itself goes on in the next
  // tick, and from then on so does any that has been given already.
  bool give(const Case& now, Name name) const;
  bool trigger(const Case& now, Entity entity) const;
  /// Each of them once, and none that another of them has just given.
  void go_on(const Case& now, std::span<const CameRound> commands) const;

 private:
  struct Bound {
    const SourceName* name = nullptr;  ///< null unless it is bound
    std::vector<Finder> triggers;
    Act act;
    mutable bool in_progress = false;
  };

  using Giving = std::pair<Name, Entity>;
  /// It lasts from the outermost call to its return.
  struct Chain {
    int depth = 0;
    bool came_round = false;
    std::set<Giving> given;
    std::set<Giving> left;
  };
  class Link;

  [[nodiscard]] const Bound* find(Name name) const;
  bool carry_out(const Bound& command, const Case& outer, Entity trigger) const;

  std::vector<Bound> commands_;  ///< in the book's order
  mutable Chain chain_;
};

}  // namespace orrery::detail::rules
