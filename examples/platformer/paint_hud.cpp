// What lies over the picture: coins, the clock, hints, the keys, rewinding and the finish.
#include <orrery/assets/tiled/geometry.hpp>

#include "paint.hpp"

namespace platformer {
namespace {

/// An object of class "hint" in the map. Its text shows while the hero is in it.
struct Hint {
  Rect area;
  std::string text;
};

/// The overlay, with lengths in pixels of the art.
struct Hud {
  Canvas& canvas;
  Vec2 screen;
  float zoom;

  /// Text on a plate, whose `pivot` lies on the same point of the screen, moved by `offset`.
  Rect label(std::string_view text, Vec2 pivot, Vec2 offset, Color color, float scale = 1) const {
    const float fitting = screen.x / (canvas.text_size(text, {.height = 10}).x + 10);
    const float dot =
        greater(1, static_cast<float>(static_cast<int>(lesser(zoom * scale, fitting))));
    const TextStyle style{10 * dot, color, palette::ink.faded(color.a / 255.0F), pivots::center};
    const Vec2 size = canvas.text_size(text, style) + Vec2{10, 5} * dot;
    const Vec2 corner = (screen - size) * Vec2{pivot.x, 1 - pivot.y} + offset * zoom;
    const Rect plate{corner, corner + size};
    const Color shade = palette::ink.faded(color.a / 255.0F * 0.45F);
    canvas.rectangle(plate.grown({0, -dot}), shade);
    canvas.rectangle(plate.grown({-dot, 0}), shade);
    canvas.text(text, plate.center() + Vec2{0, dot}, style);
    return plate;
  }
};

void paint_rewinding(const Hud& hud, float seconds) {
  hud.canvas.rectangle({{}, hud.screen}, rgb(0x3a6fd8).faded(0.22F));
  for (int streak = 0; streak < 14; ++streak) {
    Random random = hash_random(streak);
    const float y = wrap(random.unit() + seconds * 0.5F, 1) * hud.screen.y;
    const float thickness = hud.zoom * static_cast<float>(random.integer(1, 4));
    hud.canvas.rectangle({{0, y}, {hud.screen.x, y + thickness}}, palette::cyan.faded(0.13F));
  }
  hud.canvas.outline({{}, hud.screen}, 2 * hud.zoom, palette::cyan.faded(0.7F));
  hud.label("<< REWIND", pivots::top, {0, 6}, palette::cyan);
}

void paint_hud(Painting& painting, const std::vector<Hint>& hints) {
  const Hud hud{painting.frame.overlay(), to_vec2(painting.frame.size()), zoom_of(painting.frame)};
  const Progress& progress = *painting.current.resource<Progress>();
  const float after = progress.finished ? seconds_since(painting, *progress.finished) : 0;
  const float seconds = greater(0, seconds_since(painting, progress.began) - after);
  if (painting.pace.rewinding) paint_rewinding(hud, seconds);
  if (painting.view.shows("title")) return;
  const auto& keys = painting.shared<ControlHints>();

  const std::string coins = fmt::format("{}/{}", progress.coins, progress.all_coins);
  const Rect plate = hud.label("  " + coins, pivots::top_left, {6, 6}, palette::gold);
  hud.canvas.sprite({.image = "coin",
                     .position = {plate.min.x + 8 * hud.zoom, plate.center().y},
                     .size = Vec2{16, 16} * hud.zoom});
  hud.label(fmt::format("{:.1f}", seconds), pivots::top_right, {-6, 6}, palette::cream);

  if (progress.finished) {
    const float shown = ease_out(Curve::cubic, after * 2);
    hud.label("You made it!", pivots::top, {0, 34 * shown}, palette::gold.faded(shown), 2);
    hud.label(fmt::format("{} coins in {:.1f} s. {} plays again", coins, seconds,
                          keys.of(command(PlayAgain{}))),
              pivots::top, {0, 68}, palette::cream.faded(shown), 0.7F);
  }
  const Vec2 hero = painting.position_of(hero_of(painting.current))->xy();
  for (const auto& [area, text] : hints) {
    if (!area.contains(hero) || painting.pace.rewinding) continue;
    const float inside = lesser(hero.x - area.min.x, area.max.x - hero.x);
    const bool narrow = hud.screen.x < 400 * hud.zoom;  // no room between the coins and the clock
    hud.label(text, pivots::top, {0, narrow ? 26.0F : 8.0F}, palette::cream.faded(inside * 2),
              0.7F);
  }
  const char* gap = hud.screen.x < hud.screen.y ? "\n" : "   ";
  hud.label(fmt::format("{}: jump   {}: flip gravity{}Hold {}: rewind time   {}: menu",
                        keys.of("jump"), keys.of(command(FlipGravity{})), gap,
                        keys.of(command(Rewind{})), keys.of(command(ToggleScene{"pause"}))),
            pivots::bottom, {0, -4}, palette::cream, 0.7F);
}

}  // namespace

Result<> add_hud(Scenes& scenes) {
  ORRERY_TRY_ASSIGN(const auto level, level_of(scenes));
  const MapGeometry geometry(level->map, level->placement);
  std::vector<Hint> hints;
  for (const tiled::Layer& layer : level->map.layers) {
    for (const tiled::Object& object : layer.objects) {
      if (object.class_name != "hint") continue;
      hints.push_back(
          {geometry.outline(layer, object).bounds, std::string(object.properties.text("text"))});
    }
  }
  scenes.add([hints](Painting& painting) { paint_hud(painting, hints); });
  return {};
}

}  // namespace platformer
