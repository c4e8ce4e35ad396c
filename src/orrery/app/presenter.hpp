// Runs a stage's painters: from two ticks to a finished Frame. It needs no window.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/game/running_game.hpp>

namespace orrery {

class Presenter {
 public:
  /// Runs the stage's `scenes` section, if the game has entered a stage since the last call.
  Result<> prepare(RunningGame& game);
  /// The game at `fraction` of the way from `previous`, the tick before. The frame stays as it is
  /// until the next call.
  Result<const Frame*> paint(RunningGame& game, const World& previous, float fraction, Int2 size,
                             Playback pace = {});
  /// The game exactly at its tick.
  Result<const Frame*> paint(RunningGame& game, Int2 size) {
    return paint(game, game.world(), 1, size);
  }

  [[nodiscard]] const View& view() const { return view_; }

 private:
  Atlas atlas_;
  Frame frame_;
  View view_;
  std::vector<Painter> painters_;
  const Stage* stage_ = nullptr;
  Tick entered_ = 0;
};

}  // namespace orrery
