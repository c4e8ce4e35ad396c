// What the rules did with one entity in one tick. `RunningGame::explain` makes one.
#pragma once

#include <string>
#include <vector>

#include <orrery/contracts/time.hpp>

namespace orrery {

struct RuleTrace {
  enum class Verdict : std::uint8_t {
    fired,      ///< the detail has the steps that applied
    held_back,  ///< the detail has the clause that failed
    no_moment,  ///< what it waits for did not happen to the entity
    began,      ///< of a part of a plan, or an effect
    goes_on,    ///< the detail has what it waits for
    ended,      ///< the detail has why
  };
  struct Line {
    Verdict verdict = Verdict::fired;
    std::string owner;   ///< such as `role "hunter"` or `plan "sentry"`, or "effect"
    std::string name;    ///< of the rule, the part or the effect
    std::string moment;  ///< with its fields
    std::string detail;
  };

  Entity entity;
  Tick tick = 0;
  std::vector<Line> lines;  ///< in the order of the tick; then effects; then rules with no moment

  /// The first line about that name, or null.
  [[nodiscard]] const Line* find(std::string_view name) const;
  /// The lines, indented.
  [[nodiscard]] std::string text() const;
};

}  // namespace orrery
