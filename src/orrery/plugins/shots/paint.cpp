#include <orrery/plugins/shots/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>

namespace orrery {
namespace {

void paint_winding(Painting& painting, Entity entity, float strength, Color color) {
  constexpr int marks = 16;
  const Vec2 at = painting.position_of(entity).value_or(Vec3{}).xy();
  const float pixel = painting.frame.pixel_size();
  for (int mark = 0; mark < marks; ++mark) {
    const float share = static_cast<float>(mark) / marks;
    painting.frame.disc(at + direction(pi / 2 - share * tau) * (28 * pixel), 3 * pixel,
                        share < strength ? color : rgba(0x00000050), board_depth::fog - 1);
  }
}

}  // namespace

Painter shot_painter(ShotStyle look) {
  return [look](Painting& painting) {
    Frame& frame = painting.frame;
    const Survey survey = survey_of(painting);
    painting.current.query<const Position, const Velocity, const Projectile>().each(
        [&](Entity entity, const Position& position, const Velocity& velocity,
            const Projectile& shot) {
          const Vec3 at = painting.position_of(entity, position);
          const float radius = greater(shot.radius, 1.5F * frame.pixel_size());
          if (!shot.bounces) {
            frame.line(at.xy() - velocity.xy() * look.trail, at.xy(), radius * 1.6F,
                       look.tracer.faded(0.35F), at.z);
            frame.line(at.xy() - velocity.xy() * (look.trail / 3), at.xy(), radius * 2, look.tracer,
                       at.z);
            return;
          }
          const float above = greater(at.z - survey.height(at.xy()), 0);
          const Vec2 place = at.xy() + Vec2{0, above * look.rise};
          const float size = radius * (1 + above / 6);
          frame.disc(at.xy(), radius, rgba(0x0a102860), board_depth::marks);
          frame.disc(place, size, look.ball, at.z);
          frame.disc(place + Vec2{-0.3F, 0.3F} * size, size * 0.35F,
                     mix(look.ball, colors::white, 0.45F), at.z);
        });
    painting.current.query<const Arms, const ArmsState>().each(
        [&](Entity entity, const Arms& arms, const ArmsState& state) {
          for (std::size_t i = 0; i < std::min(arms.weapons.size(), state.hands.size()); ++i) {
            if (state.hands[i].winding)
              paint_winding(
                  painting, entity,
                  state.hands[i].strength(arms.weapons[i], *painting.current.resource<Time>()),
                  look.tracer);
          }
        });
  };
}

}  // namespace orrery
