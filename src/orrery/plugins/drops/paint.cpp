#include <orrery/plugins/drops/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/drops/drops.hpp>

namespace orrery {

void paint_drops(Painting& painting) {
  const Pen pen = painting.frame.pixels().pen().finished(PixelFinish::bare);
  painting.current.query<const RigidBody, const Position, const Velocity, With<WaterDrop>>().each(
      [&](Entity entity, const RigidBody& body, const Position& at, const Velocity& velocity) {
        if (body.outline.empty()) return;
        const Vec3 place = painting.position_of(entity, at) + Vec3{0, 0, body.depth / 4};
        const float radius = 1.5F * body.outline[0].radius;
        const float speed = length(velocity.xy());
        const Color color = mix(rgb(0x4898c8), rgb(0xa8dcf0), lesser(speed / 7, 1));
        // The light rim lies behind, so that it shows only where no other drop is.
        pen.disc(place + Vec3{0, 0.03F, -0.06F}, radius, rgb(0xd0f0f8));
        pen.disc(place, radius, color);
        if (speed > 1.5F) pen.line(place, place - velocity.xyz() * 0.025F, color);
      });
}

}  // namespace orrery
