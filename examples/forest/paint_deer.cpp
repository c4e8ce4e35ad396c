// The deer. Each frame of its walk and of its stoop is painted once, when it is first seen.
#include <orrery/frame/frame.hpp>

#include "forest.hpp"

namespace forest {
namespace {

/// It faces +X. `swing` is 0 when it stands.
void paint_deer(const Pen& canvas, float stride, float swing, float stoop) {
  const Pen pen = canvas.finished(PixelFinish::bare);
  const Brush coat = [](const Dab& dab) {
    if (dab.facing.y < -0.6F) return rgb(0xd8bc94);
    return dab.facing.y > 0.55F   ? rgb(0xc08448)
           : dab.facing.y > -0.1F ? rgb(0xa46838)
                                  : rgb(0x84502c);
  };
  const float back = 1.08F + 0.025F * swing * sin(stride * 2 * tau);
  for (int leg = 0; leg < 4; ++leg) {
    const bool hind = leg >= 2;
    const float z = leg % 2 == 0 ? 0.14F : -0.14F;
    const Vec2 cycle = direction((stride + (hind ? 0.25F : 0) + (z > 0 ? 0 : 0.5F)) * tau) * swing;
    const float upper = (hind ? -0.3F : 0.05F) + 0.42F * cycle.y;
    const float lower = upper + (hind ? 0.42F : -0.05F) - 0.8F * greater(cycle.x, 0);
    const Vec3 hip{hind ? -0.48F : 0.42F, back - 0.1F, z};
    const Vec3 knee = hip + to_vec3(direction(upper - pi / 2) * 0.5F);
    const Vec3 hoof = knee + to_vec3(direction(lower - pi / 2) * 0.47F);
    const Color hide = z > 0 ? rgb(0x905830) : rgb(0x603c28);
    pen.stroke(hip, hind ? 0.17F : 0.11F, knee, 0.05F, hide);
    pen.line(knee, hoof, toned(hide, -0.6F));
    pen.dot(hoof + Vec3{0, 0, 0.02F}, rgb(0x281c18));
  }
  pen.stroke({-0.45F, back, 0}, 0.27F, {0.36F, back, 0}, 0.3F, coat);
  pen.ball({-0.7F, back + 0.06F, 0.12F}, 0.12F, rgb(0xf4ecd8));

  const Vec3 shoulder{0.48F, back + 0.08F, 0};
  const Vec3 poll =
      shoulder + to_vec3(direction(mix(1.05F, -0.95F, stoop)) * mix(0.62F, 0.85F, stoop));
  const auto on_head = [&](Vec2 point, float z) {
    return poll + to_vec3(rotated(point, -0.9F * stoop), z);
  };
  pen.stroke(shoulder, 0.19F, poll, 0.11F, coat);
  pen.stroke(poll, 0.14F, on_head({0.32F, -0.1F}, 0), 0.07F, coat);
  pen.dot(on_head({0.38F, -0.1F}, 0.1F), rgb(0x201818));
  pen.dot(on_head({0.08F, 0.03F}, 0.2F), rgb(0x201818));
  pen.line(on_head({-0.1F, 0.08F}, 0.15F), on_head({-0.24F, 0.2F}, 0.15F), rgb(0x84502c));
  for (const float side : {-0.1F, 0.1F}) {
    const Color antler = side > 0 ? rgb(0xe8d8b0) : rgb(0xb09c78);
    const Vec3 fork = on_head({-0.08F + side, 0.38F}, side);
    pen.line(on_head({0, 0.12F}, side), fork, antler);
    pen.line(fork, on_head({-0.24F + side, 0.66F}, side), antler);
    pen.line(fork, on_head({0.1F + side, 0.58F}, side), antler);
  }
}

}  // namespace

Painter deer_painter() {
  constexpr Bounds room{{-1.2F, -0.2F, -0.4F}, {2, 2.8F, 0.4F}};
  Flipbook walk(10, room, [](const Pen& pen, float share) { paint_deer(pen, share, 1, 0); });
  Flipbook stoop(6, room, [](const Pen& pen, float share) { paint_deer(pen, 0, 0, share * 1.2F); });
  return [walk, stoop](Painting& painting) mutable {
    PixelLayer& layer = painting.frame.pixels();
    painting.current.query<const Deer, const Position>().each(
        [&](Entity entity, const Deer& deer, const Position& at) {
          layer.draw(deer.pace != 0 ? walk.frame(layer.projection(), deer.stride)
                                    : stoop.frame(layer.projection(), deer.stoop * 0.9F),
                     {.position = painting.position_of(entity, at), .mirrored = deer.leftwards});
        });
  };
}

}  // namespace forest
