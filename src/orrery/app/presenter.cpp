#include <orrery/app/presenter.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/audio/sounds.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/game/telemetry.hpp>

namespace orrery {
namespace {

// Over whatever the first feed's painters put on the overlay.
constexpr float feeds_z = 1e8F;
constexpr float screens_z = 2e8F;

/// Neighbours share an edge, whatever the window's size.
PixelRect pixels_of(const Rect& fractions, Int2 window) {
  const auto rounded = [&](Vec2 fraction) {
    const Vec2 pixel = Vec2{clamp(fraction.x, 0, 1), clamp(fraction.y, 0, 1)} * to_vec2(window);
    return Int2{static_cast<int>(std::lround(pixel.x)), static_cast<int>(std::lround(pixel.y))};
  };
  return {rounded(fractions.min),
          rounded(greater(fractions.min, fractions.max)) - rounded(fractions.min)};
}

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

Painting on_other_frame(const Painting& outer, Frame& frame, Feed& feed) {
  return {outer,       frame,         outer.view,    feed,       outer.pace,
          outer.atlas, outer.sharing, outer.preview, outer.feeds};
}

}  // namespace

Result<> Presenter::prepare(RunningGame& game) {
  if (stage_ == &game.stage() && entered_ == game.entered() && loads_ == game.loads()) return {};
  const Zone zone("scenes");
  stage_ = nullptr;
  shared<Preferences>().forget_entries();
  const auto contents = std::make_shared<Scenes::Contents>();
  contents->effects = game.names(Noun::effect);
  Scenes scenes(atlas_, game.assets(), game.world(), shared_, *contents);
  if (extras_) extras_(scenes);
  for (const auto& define : game.stage().scenes) ORRERY_TRY(define(scenes));
  detail::follow_with_sound(scenes);
  ORRERY_TRY(composition_.begin(game.stage(), game.world(), contents));
  preview_.emplace(game);
  loads_ = game.loads();
  stage_ = &game.stage();
  entered_ = game.entered();
  return {};
}

void Presenter::play(const GivenCue& cue) {
  for (const auto& handler : composition_.contents().cue_handlers) handler(cue);
}

void Presenter::cancel(const CueKey& key) {
  for (const auto& handler : composition_.contents().cancel_handlers) handler(key);
}

void Presenter::paint_feed(const Painting& outer, std::string_view name, Frame& into, Vec2 corner) {
  Feed* feed = view().feed(name);
  if (feed == nullptr) {
    notify_once("{}", composition_.unknown_feed(name));
    return;
  }
  Painting painting = on_other_frame(outer, into, *feed);
  // A camera that eases towards its goal must not go twice as fast for being shown twice.
  if (!composition_.place(*feed, {corner, corner + to_vec2(into.size())}))
    painting.pace.elapsed = 0;
  const Space& space = painting.space;
  if (!feed->aimed && space.size.x > 0 && space.size.y > 0) {
    feed->camera = Camera::showing(space.bounds(), into.size());
  }
  into.set_background(colors::black);
  into.set_camera(feed->camera);
  for (const Scenes::Scene* scene : composition_.shown()) {
    for (const Painter& painter : scene->painters) painter(painting);
  }
  composition_.note_camera(*feed, into.camera());
}

void Presenter::paint_feeds(Painting& painting) {
  const std::vector<Feed>& feeds = view().feeds;
  const auto is_placed = [](const Feed& feed) { return feed.area.size().x > 0; };
  const Rect whole = Feed().area;
  for (const Feed& feed : feeds) {
    if (!is_placed(feed)) continue;
    // The usual single feed is the frame itself, which is the cheapest to render.
    if (feed.area == whole && &feed == &*std::ranges::find_if(feeds, is_placed)) {
      paint_feed(painting, feed.name, frame_, {});
      continue;
    }
    const PixelRect area = pixels_of(feed.area, frame_.size());
    paint_feed(painting, feed.name, frame_.overlay().inset(area, feeds_z), to_vec2(area.corner));
  }
}

void Presenter::paint_screens(Painting& painting) {
  for (const Scenes::Scene* scene : composition_.shown()) {
    if (!scene->screen) continue;
    Frame& layer = frame_.overlay().inset({{}, frame_.size()}, screens_z);
    Painting own = on_other_frame(painting, layer, painting.feed);
    scene->screen->paint(own);
  }
}

Result<const Frame*> Presenter::paint(RunningGame& game, const World& previous, float fraction,
                                      Int2 size, Playback pace) {
  ORRERY_TRY(prepare(game));
  const Zone zone("paint");
  composition_.begin_frame(size);
  shared<Telemetry>().lines.clear();
  const World& current = game.world();
  const bool just_entered = game.entered() == game.tick();
  Painting painting{{just_entered ? current : previous, current, fraction},
                    frame_,
                    view(),
                    view().feeds.front(),
                    pace,
                    atlas_,
                    shared_,
                    &*preview_,
                    this};
  frame_.begin(atlas_, size);
  for (const Painter& function : composition_.contents().each_frame) function(painting);
  paint_feeds(painting);
  paint_screens(painting);
  paint_pace(frame_, pace);
  frame_.finish();
  return &frame_;
}

}  // namespace orrery
