// The camera and the land. The ground is one picture, made from the board's cells as play begins.
#include <orrery/core/random.hpp>
#include <orrery/plugins/board/cell.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>

#include "paint.hpp"

namespace skirmish {
namespace {

/// A number for each cell, which is blended between their centres.
struct Field {
  [[nodiscard]] float at(Vec2 place) const {
    const Vec2 inside =
        lesser(greater(place - Vec2{0.5F, 0.5F}, {}), to_vec2(size) - Vec2{1.001F, 1.001F});
    const Int2 cell{static_cast<int>(inside.x), static_cast<int>(inside.y)};
    const Vec2 part = inside - to_vec2(cell);
    const float* low = &values[cell.y * size.x + cell.x];
    const float* high = low + size.x;
    return mix(mix(low[0], low[1], part.x), mix(high[0], high[1], part.x), part.y);
  }

  Int2 size;
  std::vector<float> values = std::vector<float>(size.x * size.y);
};

Image ground_of(const World& world) {
  constexpr int detail = 16;  // pixels a metre
  const Vec2 metres = world.resource<Space>()->size;
  Field wet{{static_cast<int>(metres.x), static_cast<int>(metres.y)}};
  Field deep = wet, road = wet, wood = wet, rock = wet, noise = wet;
  world.query<const GridCell>().each([&](const GridCell& cell) {
    const int index = cell.index.y * wet.size.x + cell.index.x;
    const auto is = [&](Name kind) { return cell.kind == kind ? 1.0F : 0.0F; };
    wet.values[index] = is("water") + is("ford");
    deep.values[index] = is("water");
    road.values[index] = is("road") + is("ford");
    wood.values[index] = is("forest");
    rock.values[index] = is("wall");
    noise.values[index] = hash_random(index).between(-1, 1);
  });
  Image image({wet.size.x * detail, wet.size.y * detail});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Vec2 at = (to_vec2({x, image.height() - 1 - y}) + Vec2{0.5F, 0.5F}) / detail;
      const float rough = 0.12F * noise.at(at);
      Color color = mix(rgb(0x6ca04c), rgb(0x8cb85a), 0.5F + 0.4F * noise.at(at / 4) + rough);
      const auto lay = [&](Color coat, float amount, float from, float to) {
        if (amount > from) color = mix(color, coat, lesser((amount - from) / (to - from), 1));
      };
      lay(rgb(0x3c6c3a), wood.at(at), 0.1F, 0.8F);
      lay(rgb(0x77745e), rock.at(at), 0.1F, 0.6F);
      lay(mix(rgb(0xb89c6a), rgb(0xccb482), 0.5F + 3 * rough), road.at(at) + rough, 0.36F, 0.56F);
      if (const float water = wet.at(at) + rough; water > 0.16F) {
        lay(rgb(0xdccc94), water, 0.16F, 0.28F);
        lay(rgb(0xe0f4f0), water, 0.42F, 0.47F);
        lay(rgb(0x8cc4c0), water, 0.48F, 0.58F);
        lay(rgb(0x3480c0), deep.at(at) + rough, 0.3F, 1);
      }
      image.at(x, y) = color;
    }
  }
  return image;
}

void paint_cell(Frame& frame, const GridCell& cell, Vec2 center, float seconds) {
  Random random = hash_random(cell.index.x, cell.index.y);
  const Vec2 at = center + random.in_disc(0.25F);
  const float size = random.between(0.58F, 0.8F);
  const float tone = random.unit();
  const float z = -20 - at.y / 100;
  if (cell.kind == Name("forest")) {
    const Color leaves = mix(rgb(0x2c6a3c), rgb(0x4c8c3c), tone);
    frame.disc(at + Vec2{0.2F, -0.25F}, size, shade, -21);
    frame.disc(at, size, mix(leaves, rgb(0x10301c), 0.35F), z);
    frame.disc(at + Vec2{-0.07F, 0.09F}, size * 0.8F, leaves, z);
    frame.disc(at + Vec2{-0.18F, 0.22F}, size * 0.4F, mix(leaves, rgb(0xc0e070), 0.25F), z);
  } else if (cell.kind == Name("wall")) {
    const Vec2 peak = at + Vec2{-0.1F, 0.2F};
    frame.disc(at + Vec2{0.2F, -0.25F}, size + 0.1F, shade, -21);
    for (int face = 0; face < 6; ++face) {
      const float from = (tone + static_cast<float>(face)) * tau / 6;
      frame.triangle(peak, at + direction(from) * (size + 0.15F),
                     at + direction(from + tau / 6) * (size + 0.15F),
                     mix(rgb(0x565a68), rgb(0xbcbab4), 0.5F + 0.5F * orrery::cos(from - 1.7F)), z);
    }
  } else if (cell.kind == Name("water") && tone < 0.5F) {
    const float swell = orrery::sin(seconds * 1.5F + tone * 40);
    frame.line(at - Vec2{0.15F, 0}, at + Vec2{0.1F + 0.1F * swell, 0}, 0.06F,
               colors::white.faded(0.18F + 0.18F * swell), -22);
  } else if (cell.kind == Name("ford")) {
    for (int i = 0; i < 3; ++i) frame.disc(at + random.in_disc(0.4F), 0.08F, rgb(0xc8c4a0), -22);
  } else if (cell.kind == Name("grass") && tone < 0.25F) {
    for (const float lean : {-0.1F, 0.0F, 0.1F})
      frame.line(at + Vec2{lean / 2, 0}, at + Vec2{lean, 0.16F}, 0.04F, rgb(0x588c40), -22);
    if (tone < 0.04F) frame.disc(at + Vec2{0, 0.2F}, 0.07F, rgb(0xfff4c8), -22);
  }
}

/// It starts at the player's base. While the bot plays for them, it follows the bot's raid.
void aim_camera(Painting& painting) {
  const int player = painting.feed.player;
  const Bot& bot = painting.current.resource<Bots>()->of[player];
  const Rect land = painting.space.bounds();
  // There is room below the land, so that the HUD need not hide any of it.
  const CameraRig rig{.height = 25,
                      .lag = 1,
                      .bounds = Rect{land.min - Vec2{0, 3}, land.max},
                      .min_zoom = 0.55F,
                      .max_zoom = 2};
  if (bot.plays && painting.position_of(bot.leader))
    return follow_entity(painting, bot.leader, rig);
  free_camera(rig, painting.current.resource<Match>()->camps[player].home)(painting);
}

}  // namespace

void paint_ground(Painting& painting) {
  const Rect land = painting.space.bounds();
  painting.frame.sprite(
      {.image = "ground", .position = land.center(), .size = land.size(), .z = -30});
}

void add_land(Scenes& scenes) {
  scenes.atlas().add("ground", ground_of(scenes.world()), Filter::smooth);
  scenes.add([seat = std::optional<int>()](Painting& painting) mutable {
    // A feed that goes to the other player starts again, at their base.
    const int player = painting.feed.player;
    if (std::exchange(seat, player).value_or(player) != player) painting.feed.aimed = false;
    aim_camera(painting);
  });
  scenes.add([](Painting& painting) {
    painting.frame.set_background(rgb(0x10151f));
    paint_ground(painting);
    const Rect seen = painting.frame.visible().grown({1.5F, 1.5F});
    const auto seconds = static_cast<float>(painting.seconds());
    painting.current.query<const GridCell, const Position>().each(
        [&](const GridCell& cell, const Position& at) {
          if (seen.contains(at.xy())) paint_cell(painting.frame, cell, at.xy(), seconds);
        });
  });
  using enum CameraMove;
  camera_controls({.held = {{Key::a, left},
                            {Key::d, right},
                            {Key::w, ahead},
                            {Key::s, back},
                            {Key::left, left},
                            {Key::right, right},
                            {Key::up, ahead},
                            {Key::down, back}},
                   .pan_speed = 1.3F})(scenes);
}

}  // namespace skirmish
