// Runs a stage's painters: from two ticks to a finished Frame. It needs no window.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/game/preview.hpp>

namespace orrery {

class Presenter final : public CueListener {
 public:
  /// Runs the stage's `scenes` section, if the game has entered a stage or been loaded since the
  /// last call.
  Result<> prepare(RunningGame& game);
  /// The game at `fraction` of the way from `previous`, the tick before. The frame stays as it is
  /// until the next call.
  Result<const Frame*> paint(RunningGame& game, const World& previous, float fraction, Int2 size,
                             Playback pace = {});
  /// The game exactly at its tick.
  Result<const Frame*> paint(RunningGame& game, Int2 size) {
    return paint(game, game.world(), 1, size);
  }

  /// Hands it to the handlers of the stage that was last prepared.
  void play(const GivenCue& cue) override;

  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] View& view() { return view_; }
  /// Where a point of the latest frame is in the world. It is a fraction of the frame's size.
  [[nodiscard]] Vec2 to_world(Vec2 fraction) const;

 private:
  Atlas atlas_;
  Frame frame_;
  View view_;
  std::vector<Painter> painters_;
  std::vector<CueHandler> handlers_;
  std::optional<Preview> preview_;
  std::uint64_t loads_ = 0;
  const Stage* stage_ = nullptr;
  Tick entered_ = 0;
};

}  // namespace orrery
