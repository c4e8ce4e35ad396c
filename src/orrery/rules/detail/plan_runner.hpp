// One plan, made ready to move entities through it.
#pragma once

#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/plan_state.hpp>

namespace orrery::detail::rules {

class PlanRunner {
 public:
  PlanRunner(const Book::Definition<PlanText>& plan, Access& access, Book& book);

  [[nodiscard]] Name name() const { return name_->name; }
  /// One tick of `now.self`. It writes the entity's PlanState only if that changes.
  void advance(Case& now) const;
  /// For rows that are all in the middle of that loop: marks each whose turn might change anything.
  void mark_restless(const Case& now, Name doing, const RowSet& rows, std::span<bool> marks) const;
  void interrupt(Case& now, const char* why) const;

 private:
  class Walk;
  using Index = std::uint32_t;
  static constexpr Index none = 0xffffffff;

  /// What may take an entity out of a part: the end of one around it, or an earlier branch.
  struct Lookout {
    Index part;
    std::uint16_t depth;
    bool interrupts;
  };

  struct Part {
    const PlanText* text;
    Name name;
    std::vector<Index> path;  ///< from the root to this
    std::vector<Index> children;
    Index next = none;  ///< sibling
    Tick timeout = 0;
    Tick cooldown = 0;
    std::vector<Lookout> lookouts;  ///< while the entity is at this part, from the root down
    Test when;
    Test until;
    Act then;
    Act on_timeout;
    Act finally;
  };

  Index add(const PlanText& text, std::vector<Index> path, Access& access, Book& book);
  void post_lookouts(Part& at);
  [[nodiscard]] Index find(Name part) const;

  const SourceName* name_;
  std::vector<Part> parts_;  ///< the root is first
  std::vector<std::pair<Name, Index>> by_name_;
};

}  // namespace orrery::detail::rules
