#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/help.hpp>

#include "city.hpp"

namespace city {
namespace {

bool deal_under_pointer(Interaction& event) {
  const bool is_blast = event.pressed(PointerButton::right);
  if (!is_blast && !event.pressed(PointerButton::left)) return false;
  const std::optional<PixelHit> hit = pixel_under_pointer(event);
  if (!hit) return false;
  Deal deal{is_blast      ? Blow::Kind::blast
            : event.shift ? Blow::Kind::cut
                          : Blow::Kind::shot,
            hit->point};
  event.world.query<With<Scars>>().each([&](Entity entity) {
    if (hit->part != Easel::no_part && entity.id() == hit->mark) deal.target = entity;
  });
  event.give(command(deal));
  return true;
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(follow<Hero>({.height = 22.5F,
                           .lag = 0.4F,
                           .bounds = Rect{{0, -5}, {length_of_street, 40}},
                           .min_zoom = 1,
                           .texels_per_metre = 16}));
  ORRERY_TRY(add_street(scenes));
  scenes.add(pixel_fall_painter({.back = -5, .front = 16}));
  scenes.on_input(deal_under_pointer);
  camera_controls({.pan = PointerButton::none})(scenes);
  if (!scenes.world().resource<Options>()->bare)
    ui::help_bar(
        {"Skyline",
         {{"A D", "walk"}, {"Click", "shoot"}, {"Shift+click", "cut"}, {"Right click", "blast"}}})(
        scenes);
  return {};
}

}  // namespace city
