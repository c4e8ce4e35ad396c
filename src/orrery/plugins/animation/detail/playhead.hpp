// One entity's way through its clips, in whole numbers.
#pragma once

#include <orrery/plugins/animation/animator.hpp>
#include <orrery/plugins/animation/figures.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail {

struct AnimationNews {
  const Notice<FrameEvent>& frames;
  const Notice<ClipEnded>& ends;
};

/// Carries out a PlayClip.
void begin_action(AnimationState& state, const AnimatedFigure& figure, Name clip);

struct Playhead {
  /// Goes on by a tick in that state, which the figure must have.
  void play(Name wanted, float tempo, float metres_per_second) const;

  /// The clip for the time that it has spent in its state, and the number of that stage.
  [[nodiscard]] std::pair<Name, std::uint32_t> stage() const;
  /// Moves through the current clip, and gives what is left of the step if the clip ends.
  [[nodiscard]] std::optional<std::int64_t> advance(const AnimationClip& clip,
                                                    std::int64_t step) const;

  Entity entity;
  AnimationState& state;
  const AnimatedFigure& figure;
  Time time;
  const AnimationNews& news;
};

}  // namespace orrery::detail
