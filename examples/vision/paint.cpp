#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/vision/paint.hpp>
#include <orrery/ui/help.hpp>

#include "pasture.hpp"

namespace pasture {
namespace {

void paint_beast(Painting& painting, Entity entity, const Position& position, const Stance& stance,
                 const Wolf* wolf) {
  if (painting.view.shows("fog") && is_hidden_by_fog(painting, entity)) return;
  Frame& frame = painting.frame;
  const Vec2 ground = painting.position_of(entity, position).xy();
  const Vec2 at = ground + Vec2{0, stance.lift / 2};
  const Vec2 ahead = direction(painting.angle_of(entity));
  const Vec2 left = perpendicular(ahead);
  frame.disc(ground + Vec2{0.08F, -0.12F}, 0.38F, rgba(0x0a102840), -1);
  if (wolf != nullptr) {
    const float wag = 0.15F * orrery::sin(static_cast<float>(painting.seconds()) * 9);
    frame.line(at - ahead * 0.3F, at - ahead * 0.85F + left * wag, 0.2F, rgb(0x2e3038), 1);
    frame.line(at - ahead * 0.25F, at + ahead * 0.2F, 0.5F, rgb(0x4a4e5a), 1);
    frame.line(at - ahead * 0.25F, at + ahead * 0.1F, 0.18F, rgb(0x2e3038), 1);
    frame.triangle(at + ahead * 0.3F + left * 0.28F, at + ahead * 0.3F - left * 0.28F,
                   at + ahead * 0.88F, rgb(0x777c8a), 1);
    for (const float side : {-0.1F, 0.1F})
      frame.disc(at + ahead * 0.5F + left * side, 0.045F, rgb(0xffd84a), 1);
    return;
  }
  const bool is_caught = bears(painting.current, entity, "caught");
  const Color wool = is_caught ? rgb(0xa89c9c) : rgb(0xfbf7ee);
  for (const bool is_rim : {true, false}) {
    for (const Vec2 curl :
         {Vec2{0.12F, 0.11F}, {0.12F, -0.11F}, {-0.14F, 0.12F}, {-0.14F, -0.12F}, {-0.22F, 0}})
      frame.disc(at + ahead * curl.x + left * curl.y, is_rim ? 0.22F : 0.18F,
                 is_rim ? rgb(0xb4ac9c) : wool);
  }
  frame.line(at + ahead * 0.3F + left * 0.17F, at + ahead * 0.3F - left * 0.17F, 0.08F,
             rgb(0x3a3238));
  frame.line(at + ahead * 0.3F, at + ahead * 0.42F, 0.21F, rgb(0x3a3238));
  if (!is_caught && bears(painting.current, entity, "scared")) {
    frame.line(at + Vec2{0, 0.68F}, at + Vec2{0, 0.9F}, 0.11F, rgb(0xe8342c), 2);
    frame.disc(at + Vec2{0, 0.5F}, 0.065F, rgb(0xe8342c), 2);
  }
}

template <class Tag>
void only(const Painting& painting, Entity entity, Color& color) {
  if (painting.current.get<Tag>(entity) == nullptr) color = colors::clear;
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  constexpr Color faint = rgba(0xffffff1c);
  scenes.add(look_at_board);
  ORRERY_TRY(scenes.add(board_painter()));
  scenes.add(cone_painter(
      {.color = rgba(0xfff4c090), .alert = rgba(0xff6a40a0), .height = 0.8F, .dress = only<Wolf>}));
  scenes.add([](Painting& painting) {
    painting.frame.set_background(rgb(0x18202a));
    painting.current.query<const Position, const Stance, Optional<const Wolf>>().each(
        [&](Entity entity, const Position& at, const Stance& stance, const Wolf* wolf) {
          paint_beast(painting, entity, at, stance, wolf);
        });
  });
  scenes.add({.name = "cones", .shown = false},
             cone_painter({.color = faint, .alert = faint, .height = 0.8F, .dress = only<Sheep>}));
  scenes.add({.name = "fog", .shown = false}, fog_painter());
  camera_controls()(scenes);
  ui::help_bar({"Vision", {{"WASD", "drive the wolf"}}, [](const Painting&) {
                  return "Walls cut a cone short, and woods dim it";
                }})(scenes);
  return {};
}

}  // namespace pasture
