// Where an entity is in its plan. It holds names and times, so it outlives a change of the plan.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/core/small_list.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

/// What a plan remembers about one of its parts.
struct PlanMark {
  enum class Kind : std::uint8_t { timeout, cooldown, resume };

  Name part;
  Kind kind = Kind::timeout;
  Tick until = 0;  ///< of a timeout or a cooldown
};

/// An effect that a part holds for as long as it goes on.
struct PlanHold {
  Name part;
  Name effect;
  Entity on;
  Entity by;
  float strength = 1;
};

struct PlanState {
  Name plan;
  Name doing;            ///< the loop in progress; empty for none
  bool waiting = false;  ///< `doing` is next in a sequence, and cannot begin yet
  Tick since = 0;
  SmallList<PlanMark, 2> marks;
  std::vector<PlanHold> holds;
};

/// `spawner.spawn(follows("sentry"), Position{})`
inline PlanState follows(std::string_view plan) { return {Name(plan)}; }

extern template const Type& type_of<PlanHold>();
extern template const Type& type_of<PlanMark>();
extern template const Type& type_of<PlanState>();

}  // namespace orrery
