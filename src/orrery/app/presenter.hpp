// Runs a stage's scenes: from two ticks to a finished Frame, and from a window's events to
// commands. It needs no window.
#pragma once

#include <orrery/app/detail/composition.hpp>
#include <orrery/app/detail/screens/screens.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/game/preview.hpp>

namespace orrery {

class Presenter final : public CueListener, private FeedPainter {
 public:
  /// `extras` adds to the scenes of every stage, after the stage's own, which may replace them.
  explicit Presenter(std::function<void(Scenes&)> extras = {}) : extras_(std::move(extras)) {}

  /// Runs the stage's `scenes` section, if the game has entered a stage or been loaded since the
  /// last call.
  Result<> prepare(RunningGame& game);
  /// The window is that player's alone, as in an online match. Empty for all the players'.
  void seat(std::optional<int> player);
  /// While it is, only notices are drawn.
  void veil(bool veiled) { veiled_ = veiled; }
  /// The game at `fraction` of the way from `previous`, the tick before. The frame stays as it is
  /// until the next call. `retouched` is drawn in place of the game's World.
  Result<const Frame*> paint(RunningGame& game, const World& previous, float fraction, Int2 size,
                             Playback pace = {}, const World* retouched = nullptr);
  /// The game exactly at its tick.
  Result<const Frame*> paint(RunningGame& game, Int2 size) {
    return paint(game, game.world(), 1, size);
  }

  /// Lets painters recall what has been. It must outlive this, and come before `prepare`.
  void look_into(Timeline& timeline) { timeline_ = &timeline; }
  /// Over all the screens, in every stage.
  void paint_last(Painter painter) { last_.push_back(std::move(painter)); }

  // These hand it to the handlers of the stage that was last prepared.
  void play(const GivenCue& cue) override;
  void cancel(const CueKey& key) override;
  /// As `play`, but a cue that is a local command is not given as one.
  void sound(const GivenCue& cue);

  /// Of the stage that was last prepared.
  [[nodiscard]] Composition& composition() { return composition_; }
  [[nodiscard]] const Composition& composition() const { return composition_; }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] View& view() { return composition_.view(); }
  template <class T>
  [[nodiscard]] T& shared() {
    return shared_.get<T>();
  }

 private:
  void paint_feed(const Painting& outer, std::string_view name, Frame& into, Vec2 corner) override;
  [[nodiscard]] std::span<const FeedPlacement> placements() const override {
    return composition_.placements();
  }
  void paint_feeds(Painting& painting);
  void paint_screens(Painting& painting);

  std::function<void(Scenes&)> extras_;
  std::vector<Painter> last_;
  std::shared_ptr<Screen> pace_screen_ = pace_screen();
  Atlas atlas_;
  Frame frame_;
  Shared shared_;
  Composition composition_{shared_};
  std::optional<Preview> preview_;
  Timeline* timeline_ = nullptr;
  std::uint64_t loads_ = 0;
  const Stage* stage_ = nullptr;
  Tick entered_ = 0;
  std::optional<int> seat_;
  bool veiled_ = false;
};

}  // namespace orrery
