// What the Animation plugin keeps in the World, takes and tells. Its clips are in figures.hpp.
#pragma once

#include <chrono>

#include <orrery/contracts/time.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

/// A knob: what an entity is to show. Systems may write it, and effects may alter it.
struct Animator {
  Name figure;
  Name state;       ///< empty to go by the Velocity: "idle", "walk" and the like
  float speed = 1;  ///< from 0 to 1,000, counted in thousandths
  Vec2 heading;     ///< zero to go by the Rotation, or without one by the Velocity
};

/// The plugin adds this to each Animator, and keeps it. Read it, and do not write it.
struct AnimationState {
  Name figure;
  Name state;
  Name clip;                  ///< that is playing
  Tick ticks = 0;             ///< in this state, since the last PlayClip
  std::uint32_t stage = 0;    ///< how many of the state's stages it has reached
  std::int64_t progress = 0;  ///< into the clip, in thousandths of a tick
  bool begun = false;         ///< the events of its first frame have been told
  bool ended = false;         ///< it rests on the clip's last frame
  bool acting = false;        ///< the clip is a PlayClip's
  /// The last that it had. Along an axis it leans a thousandth to the side that it came from, so
  /// that a figure with two directions keeps its side.
  Vec2 heading{0.001F, -1};

  [[nodiscard]] constexpr std::chrono::milliseconds elapsed(Time time) const {
    return std::chrono::milliseconds(progress / time.rate);
  }
};

/// A command: plays a clip once from its start, in place of the state's. An empty name breaks that
/// off. An entity whose figure lacks the clip takes no notice.
struct PlayClip {
  Name clip;
  Entity entity;
};

/// A moment: a frame with an event has begun. Those of one entity come in order of time.
struct FrameEvent {
  Entity entity;
  Name name;
  Name clip;
  int frame = 0;
};

/// A moment: a clip that does not loop, or a PlayClip's, has played to its end.
struct ClipEnded {
  Entity entity;
  Name clip;
};

extern template const Type& type_of<Animator>();

}  // namespace orrery
