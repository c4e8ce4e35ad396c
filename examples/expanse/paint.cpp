#include <orrery/frame/frame.hpp>
#include <orrery/plugins/bands/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/looks/paint_placing.hpp>
#include <orrery/plugins/minimap/paint.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/ui/help.hpp>

#include "expanse.hpp"

namespace expanse {
namespace {

void paint_boxes(Painting& painting) {
  const Placer placer(painting, {});
  painting.frame.set_background(rgb(0x0e1220));
  painting.current
      .query<const Position, const Box, Optional<const Lagging>, Optional<const Dormant>>()
      .each([&](Entity entity, const Position& position, const Box& box, const Lagging* lagging,
                const Dormant* dormant) {
        const Color color = dormant != nullptr   ? rgb(0x3a4468)
                            : lagging != nullptr ? rgb(0xf0b44c)
                                                 : rgb(0x7cf4c8);
        placer.each_copy(
            dormant != nullptr ? position.xyz() : painting.position_of(entity, position),
            box.size.x,
            [&](Vec3 at) { painting.frame.rectangle(Rect::around(at.xy(), box.size), color); });
      });
  const std::optional<Vec3> comet = painting.position_of(painting.current.named("comet"));
  if (!comet) return;
  placer.each_copy(*comet, 30, [&](Vec3 at) {
    painting.frame.disc(at.xy(), 16, rgba(0xffd84a50), 1);
    painting.frame.disc(at.xy(), 8, rgb(0xfff4c0), 1);
  });
}

std::string census(const Painting& painting) {
  const World& world = painting.current;
  return fmt::format("{} at every tick, {} at every fourth, {} asleep",
                     world.query<With<Box>, Without<Lagging>, Without<Dormant>>().count(),
                     world.query<With<Lagging>>().count(), world.query<With<Dormant>>().count());
}

}  // namespace

void add_picture(Scenes& scenes) {
  scenes.add(free_camera({.height = 640, .min_zoom = 0.3F, .max_zoom = 8}, middle));
  scenes.add(paint_boxes);
  scenes.add({"bands"}, paint_bands);
  anchor_cameras(scenes);
  std::vector<CameraControl> keys = camera_keys();
  std::erase_if(keys, [](const CameraControl& key) {
    return key.move > CameraMove::back && key.move < CameraMove::zoom_in;
  });
  camera_controls({.pan = PointerButton::left, .held = keys})(scenes);
  corner_minimap({.ground = paint_bands})(scenes);
  ui::help_bar({"Expanse", {{"Arrows or drag", "look around"}, {"Wheel", "zoom"}}, census})(scenes);
}

}  // namespace expanse
