// The world's picture, through the main feed and the chart room's telescope.
#include "voyage.hpp"

namespace lamplighter {
namespace {

void aim(Painting& painting) {
  const std::optional<Vec3> skiff = painting.position_of(painting.current.named("skiff"));
  Feed& feed = painting.feed;
  feed.aimed = true;
  if (!skiff) {
    feed.camera = {.center = {-4.6F, 0}, .height = 15};  // the menu is on the left
  } else if (feed.name == "telescope") {
    feed.camera = {.center = skiff->xy(), .height = 5};
  } else {
    feed.camera = Camera::showing(Rect::around({}, {32, 18}), painting.frame.size());
  }
  painting.frame.set_camera(feed.camera);
}

void glow(Frame& frame, Vec2 where, float width, Color color, float z) {
  frame.sprite({.image = "glow", .position = where, .size = {width, width}, .tint = color, .z = z});
}

void paint_stars(Painting& painting) {
  Frame& frame = painting.frame;
  frame.set_background(rgb(0x0b0d22));
  glow(frame, {-11, 6}, 34, rgba(0x5a3fb070), -9);
  glow(frame, {12, -7}, 30, rgba(0x1f6f9a68), -9);
  const auto seconds = static_cast<float>(painting.seconds());
  for (int star = 0; star < 520; ++star) {
    Random random = hash_random(star);
    const Vec2 where{random.unit() * 48 - 24, random.unit() * 28 - 14};
    const float size = random.unit();
    const float twinkle = 0.7F + 0.3F * sin(seconds * (1 + size) + static_cast<float>(star));
    const Color color = mix(rgb(0xb8ccff), rgb(0xffe9c7), random.unit());
    frame.disc(where, 0.016F + size * size * size * 0.036F,
               color.faded(twinkle * (0.4F + size * 0.6F)), -8);
  }
  glow(frame, {}, 17, rgba(0xff9d4070), -5);
  glow(frame, {}, 7, rgb(0xffc45c), -4);
  frame.disc({}, 1.08F, rgb(0xffdf8e), -3);
  glow(frame, {}, 3.4F, rgb(0xffffff), -2);
}

void paint_rounds(Painting& painting) {
  painting.current.query<const Planet>().each([&](const Planet& planet) {
    constexpr int dots_a_metre = 16;
    const int count = static_cast<int>(planet.orbit) * dots_a_metre;
    for (int dot = 0; dot < count; ++dot) {
      const float angle = degrees(360) * static_cast<float>(dot) / static_cast<float>(count);
      const float behind = wrap(planet.angle - angle, degrees(360));
      painting.frame.disc(direction(angle) * Vec2{1, 0.56F} * planet.orbit, 0.03F,
                          planet.color.faded(0.22F + greater(1 - behind, 0) * 0.7F), -6);
    }
  });
}

void paint_bodies(Painting& painting) {
  Frame& frame = painting.frame;
  painting.current.query<const Planet>().each([&](Entity entity, const Planet& planet) {
    const Vec2 where = painting.position_of(entity)->xy();
    const Vec2 size = Vec2{2, 2} * planet.radius;
    const bool lit = bears(painting.current, entity, "lit");
    glow(frame, where, planet.radius * (lit ? 9.0F : 4.0F), planet.color.faded(lit ? 0.9F : 0.3F),
         0);
    frame.sprite({.image = "globe", .position = where, .size = size, .tint = planet.color, .z = 1});
    frame.sprite({.image = "night",
                  .position = where,
                  .size = size,
                  .rotation = angle_of(-where),
                  .tint = colors::white.faded(lit ? 0.45F : 1),
                  .z = 1});
    if (lit) frame.ring(where, planet.radius + 0.2F, 0.04F, rgb(0xffe29a), 1);
  });
  painting.current.query<const Skiff>().each([&](Entity entity, const Skiff& skiff) {
    const Vec2 where = painting.position_of(entity)->xy();
    const float speed = length(skiff.velocity);
    for (const float back : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
      glow(frame, where - direction(skiff.heading) * (0.3F + back * speed * 0.035F),
           1.1F - back * 0.14F, rgb(0x8fe3ff).faded(speed / 4), 2);
    }
    frame.sprite({.image = "skiff",
                  .position = where,
                  .size = {1.2F, 1.2F},
                  .rotation = skiff.heading,
                  .z = 3});
  });
}

}  // namespace

void add_sky(Scenes& scenes) {
  const auto rounds_shown = std::make_shared<bool>();
  scenes.setting(SwitchSetting{"Show the planets' rounds", true},
                 [rounds_shown](bool on) { *rounds_shown = on; });
  scenes.add(aim);
  scenes.add(paint_stars);
  scenes.add([rounds_shown](Painting& painting) {
    if (*rounds_shown) paint_rounds(painting);
  });
  scenes.add(paint_bodies);
}

}  // namespace lamplighter
