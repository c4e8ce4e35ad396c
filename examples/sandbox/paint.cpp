#include <orrery/core/noise.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/land/paint.hpp>
#include <orrery/plugins/matter/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/help.hpp>

#include "sandbox.hpp"

namespace sandbox {
namespace {

void paint_downs(Painting& painting) {
  PixelLayer& layer = painting.frame.pixels();
  const Pen pen = layer.sky_pen().shifted({0, static_cast<int>(layer.sky->horizon_row)});
  const auto [corner, size] = pen.visible();
  for (int ridge = 0; ridge < 3; ++ridge) {
    const auto rank = static_cast<float>(ridge);
    const Color color =
        mix(layer.sky->horizon, rgb(0x38784c) * layer.lighting.sky, 0.22F + 0.2F * rank);
    for (int x = corner.x; x < corner.x + size.x; ++x) {
      const float bushes =
          rank * 2.5F *
          greater(smooth_noise(9 + ridge, x / 4.0) + smooth_noise(ridge, x / 31.0), 0);
      const int top = static_cast<int>(
          13 * rank - 26 + (14 - 3 * rank) * smooth_noise(ridge + 2, x / (90.0 - 12 * ridge)) -
          bushes);
      pen.rectangle({{x, top}, {1, 60 - top}}, 990 - rank, color);
    }
  }
}

/// Tools work in the plane of the things. A blow lands on the front of what it hits.
bool use_under_pointer(Interaction& event, bool& held) {
  const Vec3 point = to_vec3(event.feed.camera.to_world(event.in_feed(), event.feed_size()), 0.15F);
  if (event.pressed(PointerButton::left)) {
    const auto* hand = event.world.resource<Hand>();
    const std::optional<PixelHit> hit =
        hand != nullptr && hand->tool == Tool::strike ? pixel_under_pointer(event) : std::nullopt;
    event.give(command(Use{{}, hit && hit->point.y < 0.1F ? hit->point : point}));
  }
  held = event.pressed(PointerButton::left) || (held && !event.released(PointerButton::left));
  if (event.as<PointerMoved>() != nullptr && held) event.give(command(Drag{point}));
  return false;
}

std::string tool_in_hand(const Painting& painting) {
  constexpr std::array deeds{"drop a crate", "drop a ball", "drop a duck", "drop a tyre",
                             "pour",         "light",       "strike",      "blast"};
  const auto* hand = painting.current.resource<Hand>();
  return std::string("Click to ") +
         deeds.at(hand != nullptr ? static_cast<std::size_t>(hand->tool) : 0);
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(free_camera({.height = 12,
                          .bounds = Rect{{-20, -2.6F}, {20, 24}},
                          .min_zoom = 0.6F,
                          .texels_per_metre = pixels_per_metre},
                         Vec2{0, 3.4F}));
  scenes.add(pixel_layer_painter({.pixels_per_metre = pixels_per_metre}));
  ORRERY_TRY(scenes.add(pixel_sky_painter({.horizon = 2.6F})));
  scenes.add(paint_downs);
  scenes.add(land_painter());
  scenes.add(matter_painter());
  scenes.add(pixel_fall_painter({.back = -7, .front = 3}));
  scenes.on_input(
      [held = false](Interaction& event) mutable { return use_under_pointer(event, held); });
  camera_controls({.pan = PointerButton::right})(scenes);
  if (!scenes.world().resource<Options>()->bare)
    ui::help_bar(
        {"Sandbox",
         {{"1-4", "things"}, {"5", "water"}, {"6", "fire"}, {"7", "hammer"}, {"8", "bomb"}},
         tool_in_hand})(scenes);
  return {};
}

}  // namespace sandbox
