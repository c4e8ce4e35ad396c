#include <orrery/plugins/driving/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>

namespace orrery {

void paint_drivers(Painting& painting) {
  Frame& frame = painting.frame;
  painting.current.query<const Position, const DriveState, Optional<const Mobility>>().each(
      [&](Entity entity, const Position& position, const DriveState& state, const Mobility* unit) {
        const Vec2 at = painting.position_of(entity, position).xy();
        const float radius = unit != nullptr ? unit->radius() : 0.3F;
        const Vec2 ahead = direction(painting.angle_of(entity)) * radius;
        const Vec2 aside = perpendicular(ahead) * 0.4F;
        frame.triangle(at + ahead * 2.3F, at + ahead * 1.7F + aside, at + ahead * 1.7F - aside,
                       rgba(0xffffffb0), board_depth::marks);
        if (state.lift > 0)
          frame.disc(at, radius / (1 + state.lift / 3), rgba(0x0a102860), board_depth::marks);
        if (state.order.place)
          frame.ring(*state.order.place, radius, radius / 5, rgba(0xffffffb0), board_depth::marks);
      });
}

}  // namespace orrery
