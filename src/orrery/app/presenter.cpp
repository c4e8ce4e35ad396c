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

}  // namespace

Result<> Presenter::prepare(RunningGame& game) {
  if (stage_ == &game.stage() && entered_ == game.entered() && loads_ == game.loads()) return {};
  const ProfileZone zone("scenes");
  stage_ = nullptr;
  shared<Preferences>().forget_entries();
  const auto contents = std::make_shared<Scenes::Contents>();
  contents->effects = game.names(Noun::effect);
  contents->plugins = game.names(Noun::plugin);
  Scenes scenes(atlas_, game.assets(), game.world(), shared_, *contents);
  for (const auto& define : game.stage().scenes) ORRERY_TRY(define(scenes));
  const auto own = static_cast<std::ptrdiff_t>(contents->scenes.size());
  if (extras_) extras_(scenes);
  std::vector<Scenes::Scene>& all = contents->scenes;
  const auto is_replaced = [&](const Scenes::Scene& extra) {
    return std::any_of(all.begin(), all.begin() + own, [&](const Scenes::Scene& scene) {
      return scene.settings.name == extra.settings.name;
    });
  };
  all.erase(std::remove_if(all.begin() + own, all.end(), is_replaced), all.end());
  detail::follow_with_sound(scenes);
  const bool measuring = view().shows("telemetry");
  ORRERY_TRY(composition_.begin(game.stage(), game.world(), contents, seat_));
  if (measuring) view().show("telemetry");
  preview_.emplace(game, timeline_);
  loads_ = game.loads();
  stage_ = &game.stage();
  entered_ = game.entered();
  return {};
}

void Presenter::seat(std::optional<int> player) {
  if (std::exchange(seat_, player) != player) stage_ = nullptr;
}

void Presenter::sound(const GivenCue& cue) {
  for (const auto& handler : composition_.contents().cue_handlers) handler(cue);
}

void Presenter::play(const GivenCue& cue) {
  sound(cue);
  composition_.hear(cue);
}

void Presenter::cancel(const CueKey& key) {
  for (const auto& handler : composition_.contents().cancel_handlers) handler(key);
}

void Presenter::paint_feed(const Painting& outer, std::string_view name, Frame& into, Vec2 corner) {
  Feed* feed = view().feed(name);
  if (feed == nullptr) {
    notify_once("{}", view().unknown_feed(name));
    return;
  }
  Painting painting = outer.on(into, *feed);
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
  const auto paint_over = [&](Screen& screen) {
    Frame& layer = frame_.overlay().inset({{}, frame_.size()}, screens_z);
    Painting own = painting.on(layer, painting.feed);
    screen.paint(own);
  };
  // Telemetry goes last, so that it has the lines of all, and no veil dims it.
  for (const bool last : {false, true}) {
    for (const Scenes::Scene* scene : composition_.shown()) {
      if (!veiled_ && scene->screen && (scene->settings.name == "telemetry") == last)
        paint_over(*scene->screen);
    }
  }
  const Playback& pace = painting.pace;
  if (pace.paused || pace.tempo != 1 || !pace.notice.empty()) paint_over(*pace_screen_);
  for (const Painter& painter : last_) {
    Painting own =
        painting.on(frame_.overlay().inset({{}, frame_.size()}, screens_z), painting.feed);
    painter(own);
  }
}

Result<const Frame*> Presenter::paint(RunningGame& game, const World& previous, float fraction,
                                      Int2 size, Playback pace, const World* retouched) {
  ORRERY_TRY(prepare(game));
  const ProfileZone zone("paint");
  composition_.begin_frame(size);
  shared<Telemetry>().lines.clear();
  shared<Telemetry>().shown = view().shows("telemetry");
  const World& current = retouched != nullptr ? *retouched : game.world();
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
  composition_.begin_frame(size);  // again, since those may have shown or hidden a scene
  if (veiled_) frame_.set_background(colors::black);
  if (!veiled_) paint_feeds(painting);
  paint_screens(painting);
  frame_.finish();
  return &frame_;
}

}  // namespace orrery
