#include <orrery/plugins/cameras/picking.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/frame/relief.hpp>

namespace orrery {
namespace {

void drape(Frame& frame, const Relief& relief, int legs, FunctionRef<Vec2(float)> place,
           float width, Color color) {
  std::optional<Vec2> last;
  for (int leg = 0; leg <= legs; ++leg) {
    const Vec2 point = place(static_cast<float>(leg) / static_cast<float>(legs));
    const std::optional<Vec2> pixel = frame.project(to_vec3(point, relief.height(point)));
    if (last && pixel) frame.overlay().line(*last, *pixel, width, color, -1);
    last = pixel;
  }
}

}  // namespace

std::shared_ptr<const Relief> shown_relief(Shared& shared) {
  return shared.get<ShownRelief>().relief.lock();
}

Vec3 ground_at(Shared& shared, const Camera& camera, Vec2 pixel, Int2 viewport) {
  const std::shared_ptr<const Relief> relief = shown_relief(shared);
  if (!relief) return to_vec3(camera.to_world(pixel, viewport));
  if (!camera.flat()) {
    const float reach = 2 * (length(camera.eye() - camera.focus()) + camera.reach());
    if (const std::optional<Vec3> hit = relief->hit(camera.ray(pixel, viewport), reach))
      return *hit;
  }
  const Vec2 point = at_ground_level(shared, camera).to_world(pixel, viewport);
  return to_vec3(point, relief->height(point));
}

Camera at_ground_level(Shared& shared, Camera camera) {
  if (const std::shared_ptr<const Relief> relief = shown_relief(shared); relief && !camera.flat())
    camera.elevation -= relief->height(camera.center);
  return camera;
}

void mark_line(const Painting& painting, Vec2 from, Vec2 to, float width, Color color, float z) {
  Frame& frame = painting.frame;
  const std::shared_ptr<const Relief> relief = shown_relief(painting.sharing);
  if (!relief) return frame.line(from, to, width * frame.pixel_size(), color, z);
  const auto legs =
      static_cast<int>(clamp_number(length(to - from) / relief->land().spacing + 1, 1, 256));
  drape(frame, *relief, legs, [&](float share) { return mix(from, to, share); }, width, color);
}

void mark_span(const Painting& painting, Vec3 from, Vec3 to, float width, Color color, float z) {
  if (!shown_relief(painting.sharing))
    return mark_line(painting, from.xy(), to.xy(), width, color, z);
  const std::optional<Vec2> first = painting.frame.project(from);
  const std::optional<Vec2> last = painting.frame.project(to);
  if (first && last) painting.frame.overlay().line(*first, *last, width, color, -1);
}

void mark_ring(const Painting& painting, Vec2 center, float radius, float width, Color color,
               float z) {
  Frame& frame = painting.frame;
  const std::shared_ptr<const Relief> relief = shown_relief(painting.sharing);
  if (!relief) return frame.ring(center, radius, width * frame.pixel_size(), color, z);
  drape(
      frame, *relief, 32, [&](float share) { return center + direction(tau * share) * radius; },
      width, color);
}

}  // namespace orrery
