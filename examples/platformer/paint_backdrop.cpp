// The sky behind a level that brings no sky of its own.
#include "paint.hpp"

namespace platformer {
namespace {

constexpr float depth = -10;

/// A picture that repeats sideways. Lengths are in metres.
struct Band {
  Name image;
  float top = 0;       ///< above the middle of the view, while the camera is low
  float parallax = 0;  ///< 0 is infinitely far, and 1 moves with the level
  float wind = 0;      ///< metres a second
};

/// The sky keeps its size on the screen when the camera draws back to hold two foxes.
float sky_scale(const Painting& painting) {
  return painting.feed.camera.height / usual_height(painting.frame);
}

void paint_band(Painting& painting, const Band& band) {
  Frame& frame = painting.frame;
  const float scale = sky_scale(painting);
  const Vec2 size = to_vec2(frame.atlas().size_of(band.image)) * dot_size * scale;
  const Vec2 eye = frame.camera().center;
  const float climb = clamp(eye.y - painting.space.origin.y - 9, -2, 12);
  const float top = eye.y + band.top * scale - climb * band.parallax * scale;
  const float shift =
      eye.x * (1 - band.parallax * scale) + band.wind * scale * seconds_since(painting, 0);
  const Rect view = frame.visible();
  const float left = view.min.x - wrap(view.min.x - shift, size.x);
  for (int copy = 0; copy <= static_cast<int>(view.size().x / size.x) + 1; ++copy) {
    const Vec2 corner{left + size.x * static_cast<float>(copy), top};
    frame.sprite({band.image, corner, size, 0, pivots::top_left, Flip::none, colors::white, depth});
  }
}

void paint_heavens(Painting& painting) {
  Frame& frame = painting.frame;
  const Rect view = frame.visible();
  const float seconds = seconds_since(painting, 0);
  const float scale = sky_scale(painting);
  const float dot = dot_size * scale;
  for (int star = 0; star < 90; ++star) {
    Random random = hash_random(star);
    const Vec2 place = random.within({{0, 0.45F}, {1, 1}});
    const float twinkle = 0.65F + 0.35F * orrery::sin(seconds * 2 + random.between(0, tau));
    const Color color = palette::cream.faded(twinkle * (place.y - 0.4F) * 1.6F);
    const Vec2 at = view.min + view.size() * place;
    const float arm = star % 11 == 0 ? 3 * dot : dot;
    frame.rectangle(Rect::around(at, {arm, dot}), color, depth);
    frame.rectangle(Rect::around(at, {dot, arm}), color, depth);
  }

  const Vec2 planet = view.center() + Vec2{-5.5F, 4} * scale;
  frame.sprite({.image = "planet", .position = planet, .size = Vec2{10, 6} * scale, .z = depth});
}

void paint_backdrop(Painting& painting) {
  painting.frame.set_background(rgb(0x191a45));
  paint_band(painting, {"sky", 9});
  paint_heavens(painting);
  paint_band(painting, {"peaks", 1.8F, 0.06F});
  paint_band(painting, {"isles", 3.3F, 0.16F});
  paint_band(painting, {"clouds", -2, 0.26F, -0.25F});
}

/// The map's background colour, or else that of the top of its image layer.
std::optional<Color> own_sky_of(const TiledMap& map) {
  for (const tiled::Layer& layer : map.layers) {
    if (map.background || !layer.image || !layer.visible) continue;
    const Result<Image> image = load_image(map.images[*layer.image].path);
    if (image && image->at(0, 0).a == 255) return image->at(0, 0);
  }
  return map.background;
}

}  // namespace

Result<> add_backdrop(Scenes& scenes) {
  ORRERY_TRY_ASSIGN(const auto level, level_of(scenes));
  if (const std::optional<Color> color = own_sky_of(level->map)) {
    scenes.add([color](Painting& painting) { painting.frame.set_background(*color); });
    return {};
  }
  for (const char* name : {"sky", "planet", "peaks", "isles", "clouds"}) {
    ORRERY_TRY(load_sprite(scenes, name));
  }
  scenes.add(paint_backdrop);
  return {};
}

}  // namespace platformer
