#include <orrery/app/presenter.hpp>

#include <orrery/core/trace.hpp>

namespace orrery {
namespace {

void paint_pace(Frame& frame, const Playback& pace) {
  std::string text = std::string(pace.notice);
  if (pace.paused && !pace.rewinding) text += text.empty() ? "Paused" : "  Paused";
  if (pace.tempo != 1) text += fmt::format("{}x{}", text.empty() ? "" : "  ", pace.tempo);
  if (text.empty()) return;
  // On a plate of its own, since the game may have text in this corner too.
  constexpr Vec2 margin{12, 8};
  Canvas& overlay = frame.overlay();
  const Vec2 corner = to_vec2(frame.size());
  overlay.rectangle({corner - overlay.text_size(text) - margin * 2, corner}, rgb(0x14161f), 999);
  overlay.text(text, corner - margin, {.pivot = pivots::bottom_right, .z = 1000});
}

}  // namespace

Result<> Presenter::prepare(RunningGame& game) {
  if (stage_ == &game.stage() && entered_ == game.entered() && loads_ == game.loads()) return {};
  const Zone zone("scenes");
  Scenes scenes(atlas_, game.assets(), game.world());
  for (const auto& define : game.stage().scenes) ORRERY_TRY(define(scenes));
  painters_ = scenes.painters();
  handlers_ = scenes.handlers();
  preview_.emplace(game);
  loads_ = game.loads();
  view_ = {};
  stage_ = &game.stage();
  entered_ = game.entered();
  return {};
}

void Presenter::play(const GivenCue& cue) {
  for (const CueHandler& handler : handlers_) handler(cue);
}

Vec2 Presenter::to_world(Vec2 fraction) const {
  const Vec2 size = to_vec2(frame_.size());
  if (size.x == 0 || size.y == 0) return view_.camera.center;
  return frame_.to_world({fraction.x * size.x, fraction.y * size.y});
}

Result<const Frame*> Presenter::paint(RunningGame& game, const World& previous, float fraction,
                                      Int2 size, Playback pace) {
  ORRERY_TRY(prepare(game));
  const Zone zone("paint");
  const World& current = game.world();
  const bool just_entered = game.entered() == game.tick();
  Painting painting{
      {just_entered ? current : previous, current, fraction}, frame_, view_, pace, &*preview_};
  const Space& space = painting.space;
  if (!view_.aimed && space.size.x > 0 && space.size.y > 0) {
    view_.camera = Camera::showing(space.bounds(), size);
  }
  frame_.begin(atlas_, size);
  frame_.set_camera(view_.camera);
  for (const Painter& painter : painters_) painter(painting);
  paint_pace(frame_, pace);
  frame_.finish();
  return &frame_;
}

}  // namespace orrery
