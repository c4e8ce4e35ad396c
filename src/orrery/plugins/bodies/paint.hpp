// Draws rigid bodies in the pixel layer, as solids of their outline and depth.
#pragma once

#include <orrery/frame/pixels/pen.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/plugins/bodies/body.hpp>

namespace orrery {

/// `paint_bodies` draws the bodies that have this. A Joint on an entity with one is a cord or a
/// pin.
struct BodyLook {
  Color color = rgb(0xb08858);
};

/// Circles and capsules are round. Polygons are prisms, with a darker rim.
void paint_body(const Pen& pen, const RigidBody& body, Vec3 at, float angle, Color color);

/// A painter, after `pixel_layer_painter`.
void paint_bodies(Painting& painting);

}  // namespace orrery
