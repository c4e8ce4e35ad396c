#include <orrery/contracts/side.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/driving/paint.hpp>
#include <orrery/plugins/particles/paint.hpp>
#include <orrery/plugins/shots/paint.hpp>
#include <orrery/plugins/vision/paint.hpp>
#include <orrery/ui/help.hpp>

#include "range.hpp"

namespace range {
namespace {

void paint_soldier(Painting& painting, Entity entity, Vec2 at, const Soldier& soldier,
                   const Effects& effects) {
  Frame& frame = painting.frame;
  const Vec2 ahead = direction(painting.angle_of(entity));
  if (effects.has("down")) {
    const Color faded = mix(soldier.coat, rgb(0x6a6258), 0.6F);
    frame.line(at - ahead * 0.4F, at + ahead * 0.15F, 0.45F, faded, -0.5F);
    frame.line(at + perpendicular(ahead) * 0.45F, at + ahead * 0.25F - perpendicular(ahead) * 0.45F,
               0.16F, faded, -0.5F);
    frame.disc(at + ahead * 0.5F, 0.19F, rgb(0x6a7058), -0.5F);
    return;
  }
  frame.line(at, at + ahead * 0.75F, 0.11F, rgb(0x2a2428), -0.005F);
  paint_figure(painting, entity, effects.has("flinch") ? colors::white : soldier.coat,
               rgb(0x7c8a58));
  for (int life = 0; life < mortal_wounds; ++life) {
    const bool is_lost = std::cmp_greater_equal(life + effects.count("wound"), mortal_wounds);
    frame.rounded(
        Rect::around(at + Vec2{0.22F * (static_cast<float>(life) - 1.5F), 0.68F}, {0.18F, 0.11F}),
        0.03F, is_lost ? rgba(0x20182070) : soldier.coat, 9);
  }
}

void paint_field(Painting& painting) {
  Frame& frame = painting.frame;
  frame.set_background(rgb(0x18202a));
  painting.current.query<const Position, With<Keg>>().each([&](Entity keg, const Position& at) {
    frame.disc(at.xy() + Vec2{0.1F, -0.14F}, 0.44F, rgba(0x0a102848));
    frame.disc(at.xy(), 0.43F, rgb(0x3a2a24));
    frame.disc(at.xy(), 0.37F,
               bears(painting.current, keg, "fuse") ? rgb(0xfff0a0) : rgb(0xc8502c));
    frame.ring(at.xy(), 0.27F, 0.04F, rgb(0x7e301c));
    frame.disc(at.xy() + Vec2{-0.1F, 0.1F}, 0.07F, rgb(0xffd84a));
  });
  painting.current.query<const Position, const Soldier, Optional<const Effects>>().each(
      [&](Entity entity, const Position& at, const Soldier& soldier, const Effects* effects) {
        paint_soldier(painting, entity, painting.position_of(entity, at).xy(), soldier,
                      effects != nullptr ? *effects : Effects{});
      });
}

std::string score(const Painting& painting) {
  int sentries = 0;
  painting.current.query<const OnSide>().each([&](Entity entity, const OnSide& on) {
    sentries += on.side == Name("red") && !bears(painting.current, entity, "down") ? 1 : 0;
  });
  if (bears(painting.current, painting.current.named("hero"), "down"))
    return "You are down. Hold R to rewind";
  return sentries == 0 ? "The range is yours" : fmt::format("Sentries left: {}", sentries);
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.atlas().add("puff", Image({32, 32}).disc({16, 16}, 15, colors::white), Filter::smooth);
  scenes.add(look_at_board);
  ORRERY_TRY(scenes.add(board_painter()));
  scenes.add(cone_painter({.color = rgba(0xff584030), .alert = rgba(0xff584040)}));
  scenes.add(paint_drivers);
  scenes.add(paint_field);
  scenes.add(shot_painter({.tracer = rgb(0xff7a1c)}));
  ORRERY_TRY(scenes.add(particle_painter(define_particles)));
  camera_controls()(scenes);
  ui::help_bar({"Bullets", {{"W S", "ahead and back"}, {"A D", "turn"}, {"Space", "jump"}}, score})(
      scenes);
  return {};
}

}  // namespace range
