// The ground as it is shown: pointing at it, and marking it. Where a stage shows no relief, it is
// the plane Z = 0.
#pragma once

#include <memory>

#include <orrery/core/color.hpp>
#include <orrery/game/interaction.hpp>
#include <orrery/game/painting.hpp>

namespace orrery {

class Relief;

/// For the engine. In `shared`. Whatever draws a relief sets it before each frame's painters.
struct ShownRelief {
  std::weak_ptr<const Relief> relief;
};

/// Null if there is none.
std::shared_ptr<const Relief> shown_relief(Shared& shared);

/// The first ground on a pixel. In the sky, it is that under the end of the camera's range.
Vec3 ground_at(Shared& shared, const Camera& camera, Vec2 pixel, Int2 viewport);
inline Vec3 ground_under_pointer(const Situation& now) {
  return ground_at(now.sharing, now.feed.camera, now.in_feed(), now.feed_size());
}

/// The same camera, moved so that its `to_world` and `footprint` are at the height of the land that
/// it looks at.
Camera at_ground_level(Shared& shared, Camera camera);

// These follow a relief, on the overlay, so that no hill hides them. With none they are shapes of
// the world at the depth `z`. Lengths are in metres, and a width in pixels.

void mark_line(const Painting& painting, Vec2 from, Vec2 to, float width, Color color, float z);
/// Straight through the air.
void mark_span(const Painting& painting, Vec3 from, Vec3 to, float width, Color color, float z);
void mark_ring(const Painting& painting, Vec2 center, float radius, float width, Color color,
               float z);

}  // namespace orrery
