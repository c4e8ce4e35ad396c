#include <orrery/core/noise.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/backdrop.hpp>
#include <orrery/plugins/actor/paint.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/plants/paint.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/ui/help.hpp>

#include "lane.hpp"

namespace lane {
namespace {

class LanePainter {
 public:
  void operator()(Painting& painting) {
    PixelLayer& layer = painting.frame.pixels();
    const bool lit = toward_sun(*instant_of(painting)).z < 0.03F;
    lane_.draw(layer.pen(), lit ? 1 : 0, [&](const Pen& pen) { paint_lane(pen, lit); });
    layer.roof({porch, porch_height});
    if (lit) light_lane(layer, painting.seconds());
    painting.current.query<const Hero>().each([&](Entity entity, const Hero& hero) {
      const ActorPose pose = *ActorPose::of(painting, entity);
      paint_actor(layer.pen(), pose, {.coat = rgb(0x4878b0), .carries = true});
      paint_lantern(layer, pose, hero.lantern_lit ? (lit ? 1 : 0.15F) : 0, painting.seconds());
    });
  }

 private:
  void light_lane(PixelLayer& layer, double seconds) const {
    layer.lamp({street_lamp, rgb(0xffdc98), 2.1F, 9, true}, {.shade = degrees(215), .halo = 0.11F});
    layer.lamp({{porch.center().x, 2.2F, -1.7F}, rgb(0xffb060), 1.7F, 4.5F},
               {.shade = degrees(160)});
    layer.lamp({round_window + Vec3{0, 0, 0.2F}, colors::white, 1.7F, 16},
               {.by_facing = false,
                .toward = {0.05F, -0.8F, 0.66F},
                .cone = degrees(34),
                .softness = 0.1F,
                .pattern = &glass_});
    for (int moth = 0; moth < 5; ++moth) {
      const double time = seconds * 1.7;
      const Vec3 flit{smooth_noise(moth, time), smooth_noise(moth + 10, time) * 0.6F - 0.5F,
                      smooth_noise(moth + 20, time)};
      layer.pen().finished(PixelFinish::bare).dot(street_lamp + flit * 0.9F, rgba(0xf0e8d0e0));
    }
  }

  static void paint_lantern(PixelLayer& layer, const ActorPose& pose, float flame, double seconds) {
    const float swing = 0.05F * pose.velocity.x * sin(pose.posture.stride * tau);
    const Vec3 at = pose.hand() + Vec3{swing, -0.3F, 0.1F};
    const Pen pen = layer.pen().finished(PixelFinish::bare);
    pen.line(pose.hand(), at, rgb(0x302828));
    pen.moved(at).box({{-0.13F, -0.19F, -0.05F}, {0.13F, 0.13F, 0.02F}}, rgb(0x383030));
    pen.moved(at)
        .glowing(flame > 0 ? 3 : 0)
        .box({{-0.13F, -0.13F, 0.03F}, {0.13F, 0.06F, 0.04F}},
             flame > 0 ? rgb(0xffe088) : rgb(0x788088));
    layer.lamp({at + Vec3{0, 0, 0.15F}, rgb(0xffa850),
                flame * (1.5F + 0.12F * smooth_noise(7, seconds * 8)), 5.5F, true},
               {.halo = 0.07F});
  }

  PixelBackdrop lane_;
  Image glass_ = stained_glass();
};

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(follow<Hero>({.height = 11.25F,
                           .lag = 0.4F,
                           .bounds = Rect{{-1, -2.6F}, {length_of_lane + 1, 20}},
                           .min_zoom = 1,
                           .texels_per_metre = 16}));
  scenes.add(pixel_layer_painter({.slant = {0, 0.38F}}));
  ORRERY_TRY(scenes.add(pixel_sky_painter({.night_light = 0.7F, .visibility = 90})));
  scenes.add(LanePainter());
  ORRERY_TRY(scenes.add(plant_painter()));
  scenes.add(pixel_fall_painter({.back = -6, .front = 5}));
  camera_controls({.pan = PointerButton::none})(scenes);
  if (!scenes.world().resource<Options>()->bare)
    ui::help_bar({"Lamps", {{"A D", "walk"}, {"Space", "jump"}}})(scenes);
  return {};
}

}  // namespace lane
