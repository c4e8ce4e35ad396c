#include <orrery/plugins/selection/detail/paint_rings.hpp>

#include <cmath>

#include <orrery/frame/frame.hpp>
#include <orrery/frame/relief.hpp>
#include <orrery/plugins/cameras/picking.hpp>

namespace orrery::detail {
namespace {

/// In pixels: a line grows with the picture, so that it is as bold on a dense display.
float stroke_in(const Frame& frame) {
  return greater(1, std::round(static_cast<float>(frame.size().y) / 720));
}

/// The dark edge keeps it visible on ground of its own colour.
void ring_on(Canvas& canvas, Vec2 center, float radius, float stroke, Color color, bool strong,
             float z) {
  const float width = stroke * (strong ? 2.5F : 1.5F);
  const float outer = radius + width;
  if (strong) canvas.disc(center, outer, color.faded(0.2F), z);
  canvas.ring(center, outer + stroke, width + 2 * stroke, colors::black.faded(0.3F), z);
  canvas.ring(center, outer, width, strong ? color : color.faded(0.85F), z);
}

}  // namespace

void paint_ring(const Painting& painting, const UnitMark& mark, Color color, bool strong) {
  Frame& frame = painting.frame;
  if (shown_relief(painting.sharing) &&
      magnitude(shown_relief(painting.sharing)->height(mark.at.xy()) - mark.at.z) <= mark.metres)
    return mark_ring(painting, mark.at.xy(), mark.metres, stroke_in(frame) * (strong ? 2.5F : 1.5F),
                     color, 0);
  const Camera& camera = frame.camera();
  constexpr float least_slope = 0.15F;
  const bool on_ground = camera.flat() || (!shown_relief(painting.sharing) &&
                                           magnitude(camera.forward().z) > least_slope &&
                                           magnitude(mark.at.z) <= 2 * mark.metres);
  if (on_ground) {
    ring_on(frame, mark.at.xy(), mark.metres, stroke_in(frame) * frame.pixel_size(), color, strong,
            std::floor(mark.at.z));
  } else {
    const float radius = mark.radius + length(mark.head - mark.foot) / 2;
    ring_on(frame.overlay(), (mark.foot + mark.head) / 2, radius, stroke_in(frame), color, strong,
            0);
  }
}

void paint_marquee(Frame& frame, const Rect& pixels, Color color) {
  const float stroke = stroke_in(frame);
  const Rect area{{std::floor(pixels.min.x), std::floor(pixels.min.y)},
                  {std::ceil(pixels.max.x), std::ceil(pixels.max.y)}};
  Canvas& overlay = frame.overlay();
  overlay.rectangle(area, color.faded(0.16F));
  overlay.outline(area.grown({stroke, stroke}), stroke, colors::black.faded(0.3F));
  overlay.outline(area, stroke, mix(color, colors::white, 0.35F));
}

}  // namespace orrery::detail
