#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/navigation/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/ui/help.hpp>

#include "lake.hpp"

namespace lake {
namespace {

constexpr Color rime = rgb(0xe4f6ff);

void paint_flake(Frame& frame, Vec2 at, float radius, Color color, float z) {
  for (const float turn : {0.0F, 1.0F, 2.0F}) {
    const Vec2 arm = direction(turn * pi / 3) * radius;
    frame.line(at - arm, at + arm, radius / 4, color, z);
  }
}

/// Snow and ice fade as the effect that follows them runs out.
void frost_over(Painting& painting, PaintedCell& cell) {
  const auto* effects = painting.current.get<Effects>(cell.entity);
  if (effects == nullptr) return;
  const auto left_of = [&, now = painting.current.resource<Time>()->tick](Name fresh,
                                                                          Name melting) {
    const RunningEffect* effect = effects->find(melting);
    if (effects->has(fresh) || effect == nullptr) return effects->has(fresh) ? 1.0F : 0.0F;
    return 0.85F * static_cast<float>(effect->until - now) /
           static_cast<float>(effect->until - effect->since);
  };
  const float ice = left_of("ice", "thin ice");
  cell.sprite.tint = mix(mix(cell.sprite.tint, rgb(0xf4f8fc), 0.92F * left_of("snow", "slush")),
                         rgb(0xb4e2f4), 0.92F * ice);
  if (ice == 0) return;
  cell.ornaments = false;
  Random random = hash_random(cell.index.x, cell.index.y, 1);
  const Vec2 at = cell.sprite.position + random.in_disc(0.15F);
  for (int crack = 0; crack < 3; ++crack)
    painting.frame.line(at, at + random.direction() * 0.32F, 0.035F,
                        colors::white.faded(0.75F * ice), board_depth::ornaments);
}

void paint_boat(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  const Vec2 ahead = direction(painting.angle_of(entity));
  const Vec2 left = perpendicular(ahead);
  const bool is_stuck = bears(painting.current, entity, "icebound");
  const auto hull = [&](float scale, Color color) {
    std::array<Vec2, 7> corners{{{0.85F, 0},
                                 {0.45F, 0.3F},
                                 {-0.1F, 0.38F},
                                 {-0.62F, 0.27F},
                                 {-0.62F, -0.27F},
                                 {-0.1F, -0.38F},
                                 {0.45F, -0.3F}}};
    for (Vec2& corner : corners) corner = at + (ahead * corner.x + left * corner.y) * scale;
    frame.polygon(corners, mix(color, rime, is_stuck ? 0.4F : 0));
  };
  hull(1.25F, is_stuck ? colors::white : rgba(0xffffff40));
  hull(1, rgb(0x54341c));
  hull(0.8F, rgb(0xb07c48));
  frame.line(at + ahead * 0.25F, at - ahead * 0.5F, 0.07F, rgb(0x3a2414));
  if (!is_stuck)
    frame.triangle(at + ahead * 0.3F, at - ahead * 0.55F, at - ahead * 0.3F + left * 0.55F,
                   rgb(0xfaf1d8));
}

void paint_villager(Painting& painting, Entity entity, Vec2 at) {
  const auto has = [&](Name effect) { return bears(painting.current, entity, effect); };
  const Vec2 speed = painting.current.get<Velocity>(entity)->xy();
  for (const float side : {-0.16F, 0.16F}) {
    const Vec2 heel = at + perpendicular(normalized(speed)) * side;
    if (has("sliding")) painting.frame.line(heel, heel - speed * 0.35F, 0.07F, rgba(0x5a9ad0a0));
  }
  if (has("swimming")) painting.frame.ring(at, 0.55F, 0.08F, rgba(0xffffffa0));
  paint_figure(painting, entity,
               has("swimming")  ? rgb(0x3a6a9c)
               : has("sliding") ? rgb(0x58b4f0)
                                : rgb(0xd8483c));
}

void paint_witch(Painting& painting, Entity entity, Vec2 at) {
  Frame& frame = painting.frame;
  const Vec2 ahead = direction(painting.angle_of(entity));
  const Vec2 left = perpendicular(ahead);
  const auto seconds = static_cast<float>(painting.seconds());
  constexpr float z = 4;
  frame.disc(at + Vec2{0.35F, -0.5F}, 0.55F, rgba(0x0a102838), 1);
  for (int flake = 0; flake < 9; ++flake) {
    const float turn = static_cast<float>(flake) * 2.4F;
    paint_flake(frame, at + direction(turn + seconds * 1.5F) * (0.9F + wrap(turn, 0.7F)), 0.13F,
                rgb(0x6ab4ec), z);
  }
  frame.line(at - ahead * 0.8F, at + ahead * 0.95F, 0.1F, rgb(0x6a4424), z);
  frame.triangle(at - ahead * 0.5F, at - ahead * 1.3F + left * 0.3F,
                 at - ahead * 1.3F - left * 0.3F, rgb(0xe0b850), z);
  frame.triangle(at + left * 0.4F, at - left * 0.4F,
                 at - ahead * 0.9F + left * (0.25F * orrery::sin(seconds * 8)), rgb(0x5a3ea0), z);
  frame.disc(at, 0.52F, rgb(0x2a1e50), z);
  frame.disc(at, 0.31F, rgb(0x8ee0ff), z);
  frame.disc(at, 0.24F, rgb(0x4a3488), z);
  frame.triangle(at + left * 0.2F, at - left * 0.2F, at - ahead * 0.55F + left * 0.12F,
                 rgb(0x4a3488), z);
}

template <class Tag>
void paint_all(Painting& painting, void (*paint)(Painting&, Entity, Vec2)) {
  painting.current.query<const Position, With<Tag>, With<Velocity>>().each(
      [&](Entity entity, const Position& position) {
        const Vec2 at = painting.position_of(entity, position).xy();
        if (bears(painting.current, entity, "haste"))
          painting.frame.ring(at, 0.62F, 0.09F, rgb(0xffd84a));
        paint(painting, entity, at);
        if (!bears(painting.current, entity, "frozen")) return;
        painting.frame.rounded(Rect::around(at, {1.1F, 1.1F}), 0.18F, rgba(0xa8e4ffa8), 5);
        painting.frame.rounded_outline(Rect::around(at, {1.1F, 1.1F}), 0.18F, 0.07F, colors::white,
                                       5);
      });
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(look_at_board);
  ORRERY_TRY(scenes.add(board_painter({.functions = {{"", frost_over}}})));
  scenes.add(route_painter());
  selection()(scenes);
  scenes.add([](Painting& painting) {
    painting.frame.set_background(rgb(0x18202a));
    paint_all<Boat>(painting, paint_boat);
    paint_all<Villager>(painting, paint_villager);
    paint_all<Witch>(painting, paint_witch);
  });
  camera_controls()(scenes);
  ui::help_bar({"Frost", {{"WASD", "fly the witch"}, {"Drag", "select"}}})(scenes);
  return {};
}

}  // namespace lake
