// Travel: takes entities with Steering where commands send them, in a straight line, and tells them
// when they have arrived or are blocked. It reacts to nothing, and leaves finding a way round
// things to Navigation, which takes the same commands and tells the same facts.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/plugins/motion/motion.hpp>

namespace orrery {

// Commands. Unless it is queued, each replaces all that the entity has been told, and retracts both
// facts. Of several types for one entity in one tick, the lowest here counts.

struct ComeToHalt {
  static constexpr bool for_players = true;
  Entity entity;
};

/// To the post that the entity's PatrolPosts has next.
struct GoToNextPost {
  static constexpr bool for_players = true;
  Entity entity;
};

/// At a right angle to the way that it last went, so two who meet head-on part.
struct StepAside {
  float distance = 1;  ///< metres to its right; negative for the left
  Entity entity;
};

/// How a GoTo stands to the orders that an entity has already.
enum class Queueing : std::uint8_t {
  replace,
  append,  ///< after them
  patrol,  ///< after them, and then round and round all of them; with none, there and back
};

struct GoTo {
  static constexpr bool for_players = true;
  Vec2 place;
  Entity target;     ///< in place of `place`; it may move
  float radius = 0;  ///< metres from the goal at which to stop
  Entity entity;
  Queueing queueing = Queueing::replace;
  Entity party;  ///< for Navigation: the group with which it marches
};

// Facts.

/// It has reached the goal of its last command, and has none queued.
struct Arrived {};

/// It has made no progress for its TravelPatience, and keeps trying. Or else its goal is nowhere,
/// and it has halted.
struct Blocked {
  Entity by;  ///< the collider most squarely in its way as this was told, if any
};

/// A moment: it has reached a goal, whether or not another follows.
struct ReachedGoal {
  Entity entity;
  Entity other;  ///< the goal, if that was an entity
};

// Components.

/// A round, whose last post leads back to the first.
struct PatrolPosts {
  std::vector<Vec2> posts;
  std::uint32_t next = 0;  ///< goes on at arrival, so a leg that was broken off is taken up again
};

/// A knob: an entity is Blocked once it has taken this long to gain that much towards its goal.
struct TravelPatience {
  float seconds = 0.5F;
  float metres = 0.05F;
};

/// Travel takes this entity's commands, and another plugin steers it and tells it the facts.
struct Guided {};

/// A goal that waits its turn.
struct Errand {
  Vec2 place;
  Entity target;
  float radius = 0;
  Entity party;

  friend bool operator==(const Errand&, const Errand&) = default;
};

/// An entity gets this with its first command, and keeps it. Read it, and do not write it.
struct TravelState {
  enum class Goal : std::uint8_t { none, place, post, entity };

  Goal goal = Goal::none;  ///< with none, Travel leaves the Course alone
  Vec2 place;
  Entity target;
  float radius = 0;
  Vec2 way;  ///< towards the goal, as last seen; of length 1, or zero
  Entity party;
  bool patrols = false;  ///< a goal that is reached joins the end of the queue
  std::vector<Errand> queue;

  static constexpr std::size_t most_queued = 1024;  ///< further orders are dropped

  // For the engine.
  Vec2 mark;              ///< from where progress is measured
  Tick since = 0;         ///< the last progress
  std::uint32_t leg = 0;  ///< goes up with each new goal
};

class Travel : public Plugin {
 public:
  explicit Travel(Motion& /*needed*/) {}
  void install(Setup& setup) override;
};

extern template const Type& type_of<Arrived>();
extern template const Type& type_of<Blocked>();
extern template const Type& type_of<ComeToHalt>();
extern template const Type& type_of<GoTo>();
extern template const Type& type_of<GoToNextPost>();
extern template const Type& type_of<PatrolPosts>();

}  // namespace orrery
