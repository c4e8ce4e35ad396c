// Everything of the Earth's sky is replaced: its colours, vault, sun, moon and stars.
#include <orrery/core/noise.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/relief/paint.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/paint_widgets.hpp>
#include <orrery/ui/help.hpp>

#include "shore.hpp"

namespace shore {
namespace {

Image picture_of(Int2 size, FunctionRef<Color(Vec2)> color_at) {
  Image image(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) image.at(x, y) = color_at(to_vec2({x, y}) / to_vec2(size));
  }
  return image;
}

/// Belts of cloud that follow the curve of the ball, and one great storm.
Color giant_at(Vec2 place) {
  const Vec2 disc = rotated(place * 2 - Vec2{1, 1}, 0.35F);
  const float latitude = disc.y - 0.22F * square_root(greater(1 - dot(disc, disc), 0));
  const float belt = latitude * 7 + 0.5F * rough_noise(40, {disc.x * 3, latitude * 14}, 3);
  const Color belts =
      mix(mix(rgb(0xf6dcb4), rgb(0xc8744c), clamp(0.5F + 0.8F * smooth_noise(50, belt), 0, 1)),
          rgb(0x8c5068), clamp(0.9F * smooth_noise(51, belt * 2.3), 0, 1));
  return mix(belts, rgb(0xb83c38),
             clamp(3 - 3 * length((disc - Vec2{-0.3F, 0.42F}) / Vec2{0.2F, 0.1F}), 0, 0.8F));
}

/// Veils of glowing gas, which meet round the back with no seam.
Color nebula_at(Vec2 place) {
  const Vec2 overhead = direction(place.x * tau) * place.y;
  const Vec2 swirled =
      overhead * 2.2F + Vec2{smooth_noise(60, overhead * 3), smooth_noise(61, overhead * 3)} * 0.4F;
  const float veil = clamp(1 - 2.6F * magnitude(rough_noise(70, swirled, 4)), 0, 1);
  const Color hue =
      mix(rgb(0x40e0c8), rgb(0xf058b8), clamp(0.5F + 1.4F * smooth_noise(80, overhead * 2), 0, 1));
  return hue.faded(0.3F * veil * veil * veil * clamp(5 * (1 - place.y), 0, 1));
}

SkyStyle alien_sky() {
  const Vec3 giant = normalized(Vec3{0.12F, 1, 0.28F});
  return {
      .daylights = {{degrees(-14), rgb(0x0a0620), rgb(0x241848), rgb(0x000000), rgb(0x504080),
                     rgb(0xff5070), 0, 1},
                    {degrees(-1), rgb(0x1c1450), rgb(0x904878), rgb(0xd85848), rgb(0x7c609c),
                     rgb(0xff6070), 0, 0.7F},
                    {degrees(5), rgb(0x242468), rgb(0xd8808c), rgb(0xe09048), rgb(0x8c74ac),
                     rgb(0xffa888), 2, 0.3F},
                    {degrees(30), rgb(0x1c6c8c), rgb(0xb0e0c8), rgb(0x686040), rgb(0x84a8b8),
                     rgb(0xfff0e0), 1.2F, 0}},
      .vault = picture_of({768, 192}, nebula_at),
      .sun = {degrees(1.1F), rgb(0xe8f0ff)},
      .moon = {degrees(30), colors::white, picture_of({384, 384}, giant_at)},
      .moon_by_day = 0.8F,
      .stars = seeded_stars(7, 14'000),
      .visibility = 22'000,
      // This world keeps one face to the giant, which so hangs still and only changes its phase.
      .adjust = [giant](const Painting&, Sky& sky, Lighting& lighting) {
        sky.moon.toward = giant;
        if (sky.sun.toward.z > degrees(-1)) return;
        const float dusk = clamp(-8 * sky.sun.toward.z - 0.14F, 0, 1);
        lighting.sun = {giant, rgb(0xffc8a0), dusk * 0.6F * (1 - dot(giant, sky.sun.toward))};
      }};
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(free_camera({.height = 1100,
                          .tilt = degrees(96),
                          .field_of_view = degrees(58),
                          .lift = 250,
                          .range = 40'000,
                          .max_tilt = degrees(160)},
                         Vec2{2950, 2300}));
  ORRERY_TRY(scenes.add(sky_painter(alien_sky())));
  ORRERY_TRY(scenes.add(relief_painter()));
  camera_controls(
      {.pan = PointerButton::none, .orbit = PointerButton::left, .held = camera_keys()})(scenes);
  almanac_widgets(WidgetPlaces::corners)(scenes);
  ui::help_bar({"Sky", {{"Drag", "look"}}})(scenes);
  return {};
}

}  // namespace shore
