// What lies over the picture: coins, the clock, hints, the keys, rewinding and the finish, and
// with two foxes their shares and the way to the other.
#include <orrery/assets/tiled/geometry.hpp>

#include "paint.hpp"

namespace platformer {
namespace {

/// An object of class "hint" in the map. Its text shows while a fox is in it.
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

Image face_art() {
  return pixel_art({".#.......#.", "#d#.....#d#", "#dl#####ld#", "#fllllllff#", "#ff#fff#ff#",
                    "#ff#fff#ff#", "#cffffffcc#", "#cccc#cccc#", ".##ccccc##.", "...#####..."},
                   {{'#', palette::ink},
                    {'c', palette::cream},
                    {'f', palette::red_fur},
                    {'l', rgb(0xffab55)},
                    {'d', rgb(0x6b2a45)}});
}

void paint_face(const Hud& hud, int player, Vec2 at) {
  hud.canvas.sprite({.image = player == 0 ? Name("red face") : Name("blue face"),
                     .position = at,
                     .size = Vec2{11, 10} * hud.zoom});
}

/// Lighter than the fur, to be read on a dark plate.
Color ink_of(int player) { return rgb(player == 0 ? 0xffab55 : 0xb4e4ff); }

void paint_shares(const Hud& hud, const Progress& progress) {
  float left = 6;
  for (const int player : {0, 1}) {
    const Rect plate = hud.label(fmt::format("  {}", progress.shares[player]), pivots::top_left,
                                 {left, 23}, ink_of(player));
    paint_face(hud, player, {plate.min.x + 8.5F * hud.zoom, plate.center().y - hud.zoom / 2});
    left = plate.max.x / hud.zoom + 2;
  }
}

/// A badge at the screen's edge that points to a fox who is out of view.
void paint_way_to(const Hud& hud, const Painting& painting, int player) {
  const std::optional<Vec3> place = painting.position_of(hero_of(painting.current, player));
  if (!place || painting.frame.visible().grown(hero_size / 2).contains(place->xy())) return;
  const Vec2 middle = hud.screen / 2;
  const Vec2 way = painting.frame.camera().to_screen(place->xy(), painting.frame.size()) - middle;
  const Vec2 room = greater(middle - Vec2{18, 34} * hud.zoom, Vec2{1, 1});
  Vec2 at = middle + way / greater(magnitude(way.x) / room.x, magnitude(way.y) / room.y);
  if (at.x < 96 * hud.zoom) at.y = greater(at.y, 54 * hud.zoom);  // below the shares
  at = to_vec2(Int2{static_cast<int>(at.x), static_cast<int>(at.y)});

  const Vec2 ahead = way / length(way) * hud.zoom;
  const Vec2 across{-ahead.y, ahead.x};
  const auto pin = [&](float radius, float tip, Color color) {
    const Vec2 base = at + ahead * radius * 0.6F;
    hud.canvas.disc(at, radius * hud.zoom, color);
    hud.canvas.triangle(at + ahead * tip, base + across * radius * 0.8F,
                        base - across * radius * 0.8F, color);
  };
  pin(10.5F, 17, palette::ink);
  pin(9.5F, 15.3F, Players::of(painting.current).color_of(player));
  hud.canvas.disc(at, 8 * hud.zoom, rgb(0x3b2b63));
  paint_face(hud, player, at);
}

/// "Space: jump   G: flip gravity", for the device that the player last used.
std::string moves_of(const ControlHints& keys, int player) {
  const bool on_pad = keys.on_pad.contains(player);
  return fmt::format("{}: jump   {}: flip gravity", keys.of("jump", player),
                     keys.of(command(FlipGravity{}, on_pad ? each_player : player)));
}

void paint_keys(const Hud& hud, const Painting& painting) {
  const auto& keys = painting.shared<ControlHints>();
  const bool online = plays_online(painting);
  const char* gap = hud.screen.x < hud.screen.y ? "\n" : "   ";
  // Online, every key is this player's, and the first fox's are those that the level's hints name.
  const int player = painting.feed.player;
  const bool as_first = !keys.on_pad.contains(player) && !keys.of(command(FlipGravity{})).empty();
  const std::string rewind =
      online ? "" : fmt::format("Hold {}: rewind time   ", keys.of(command(Rewind{})));
  const Rect plate =
      hud.label(fmt::format("{}{}{}{}: menu", moves_of(keys, as_first ? 0 : player), gap, rewind,
                            keys.of(command(ToggleScene{"pause"}, each_player))),
                pivots::bottom, {0, -4}, palette::cream, 0.7F);

  // A newcomer to this machine is told their own for a while.
  const Hero* second = painting.current.get<Hero>(hero_of(painting.current, 1));
  if (second == nullptr || online) return;
  const float shown = lesser(10 - seconds_since(painting, second->joined), 1);
  if (shown <= 0) return;
  hud.label(fmt::format("Move with {}{}{}", keys.of_each({"up", "left", "down", "right"}, 1), gap,
                        moves_of(keys, 1)),
            pivots::bottom, {0, -5 - plate.size().y / hud.zoom}, ink_of(1).faded(shown), 0.7F);
}

/// One at a time: of two foxes at different hints, the one that is deeper in has its way.
void paint_hint(const Hud& hud, const Painting& painting, const std::vector<Hint>& hints,
                bool two) {
  const Hint* best = nullptr;
  float deepest = 0;
  for (const Entity fox : foxes_in_focus(painting)) {
    const Vec2 place = painting.position_of(fox)->xy();
    for (const Hint& hint : hints) {
      const float inside = lesser(place.x - hint.area.min.x, hint.area.max.x - place.x);
      if (!hint.area.contains(place) || inside <= deepest) continue;
      best = &hint;
      deepest = inside;
    }
  }
  if (best == nullptr) return;
  const bool narrow = hud.screen.x < 400 * hud.zoom;  // no room between the coins and the clock
  const float top = !narrow ? 8.0F : two ? 43.0F : 26.0F;
  hud.label(best->text, pivots::top, {0, top}, palette::cream.faded(deepest * 2), 0.7F);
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
                          keys.of(command(PlayAgain{}, each_player))),
              pivots::top, {0, 68}, palette::cream.faded(shown), 0.7F);
  }
  const bool two = hero_of(painting.current, 0) && hero_of(painting.current, 1);
  if (two) paint_shares(hud, progress);
  if (!painting.pace.rewinding) paint_hint(hud, painting, hints, two);
  paint_keys(hud, painting);
  if (plays_online(painting)) paint_way_to(hud, painting, 1 - painting.feed.player);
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
  scenes.atlas().add("red face", face_art());
  scenes.atlas().add("blue face", dyed_blue(face_art()));
  scenes.add([hints](Painting& painting) { paint_hud(painting, hints); });
  return {};
}

}  // namespace platformer
