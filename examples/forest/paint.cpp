#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/actor/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/fire/paint.hpp>
#include <orrery/plugins/plants/paint.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/paint_widgets.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/smoke/paint.hpp>
#include <orrery/plugins/timber/paint.hpp>
#include <orrery/plugins/weather/swaying.hpp>
#include <orrery/plugins/weather/winds.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/help.hpp>

#include "forest.hpp"

namespace forest {
namespace {

constexpr float pixels_per_metre = 12;

void paint_campfire(PixelLayer& layer, const Air& air, Vec3 at, double seconds) {
  const Pen pen = layer.pen().moved(at).finished(PixelFinish::bare);
  for (int stone = 0; stone < 9; ++stone) {
    const Vec2 way = direction(static_cast<float>(stone) * tau / 9) * 0.85F;
    pen.ball({way.x, 0.05F, way.y}, 0.17F,
             Brush::shaded({rgb(0x484850), rgb(0x70707c), rgb(0x989898)}));
  }
  for (const float side : {-1.0F, 1.0F})
    pen.stroke({side * 0.55F, 0.08F, 0.35F}, 0.09F, {0, 0.35F, 0.2F}, 0.08F, rgb(0x483020));
  const float lean = clamp(air.wind(at).x * 0.07F, -0.8F, 0.8F);
  for (int tongue = -4; tongue <= 4; ++tongue) {
    const float x = static_cast<float>(tongue) / pixels_per_metre;
    const float height =
        (1.15F - 7 * x * x) * (0.8F + 0.4F * smooth_noise(tongue + 9, seconds * 7));
    const Vec3 tip{x * 0.5F + lean * height, 0.15F + height, 0};
    pen.glowing(2).line({x, 0.15F, 0}, tip, [&](const Dab& dab) {
      const float cool = dab.point.y / tip.y + magnitude(x) * 1.3F;
      return cool < 0.5F ? rgb(0xfff0a0) : cool < 0.9F ? rgb(0xffb030) : rgb(0xe85820);
    });
  }
  // The sparks show the rising air.
  for (int spark = 0; spark < 14; ++spark) {
    const double life = seconds / 3 + spark / 14.0;
    Random random = hash_random(spark, static_cast<std::int64_t>(life));
    const auto age = static_cast<float>(life - std::floor(life));
    const Vec3 place = fallen(air, at + Vec3{0, 1, 0}, age * 3, {-0.4F, 0.5F, 0.3F, random.unit()});
    layer.pen().glowing(1).dot(place, rgb(0xffb848).faded(1 - age));
  }
  const float daylight = static_cast<float>(layer.lighting.sky.g) / 170;
  layer.lamp(
      {at + Vec3{0, 1.3F, 0.4F}, rgb(0xff9040),
       (2.2F + 0.25F * smooth_noise(1, seconds * 9)) * clamp(1.3F - 1.3F * daylight, 0.05F, 1), 11,
       true},
      {.halo = 0.08F});
  layer.shimmer({at + Vec3{lean * 2, 2.4F, -0.2F}, {1.8F, 3.4F}, 1.3F});
}

Tool tool_of(const World& world) {
  const auto* belt = world.resource<Toolbelt>();
  return belt != nullptr ? belt->tool : Tool::shears;
}

void paint_tool(PixelLayer& layer, Tool tool, Vec3 hand, double seconds) {
  const Pen pen = layer.pen().moved(hand).finished(PixelFinish::bare);
  pen.line({0, -0.15F, 0}, {0, 0.55F, 0}, rgb(0x805830));
  if (tool == Tool::axe) return pen.box({{-0.15F, 0.4F, 0}, {0.17F, 0.6F, 0.05F}}, rgb(0xc0c8d0));
  const float flicker = smooth_noise(3, seconds * 8);
  pen.glowing(2).stroke({0, 0.65F, 0.1F}, 0.11F, {0.08F * flicker, 0.95F, 0.1F}, 0.03F,
                        rgb(0xffb030));
  if (layer.lighting.sky.g < 110)
    layer.lamp({hand + Vec3{0, 0.8F, 0.5F}, rgb(0xff9040), 1.5F + 0.2F * flicker, 7});
}

void paint_company(Painting& painting) {
  PixelLayer& layer = painting.frame.pixels();
  const WeatherAir air(painting.current);
  painting.current.query<const Position, With<Campfire>>().each([&](const Position& at) {
    if (layer.sees({at.xyz() - Vec3{12, 0, 0}, at.xyz() + Vec3{12, 12, 0}}))
      paint_campfire(layer, air, at.xyz(), painting.seconds());
  });
  painting.current.query<With<Hero>>().each([&](Entity hero) {
    const std::optional<ActorPose> pose = ActorPose::of(painting, hero);
    if (!pose) return;
    const Tool tool = tool_of(painting.current);
    paint_actor(layer.pen(), *pose, {.carries = tool != Tool::shears});
    if (tool != Tool::shears) paint_tool(layer, tool, pose->hand(), painting.seconds());
  });
}

/// Blue is where the hero was, violet what it did before time was turned back, and gold where a
/// glide would end.
void paint_times(Painting& painting, ActorTimes& times) {
  const Pen pen = painting.frame.pixels().pen();
  painting.current.query<const Posture, With<Hero>>().each(
      [&](Entity hero, const Posture& posture) {
        paint_actor_trail(pen, times.past(painting, hero, 150), 0, rgb(0x80c8ff));
        paint_actor_trail(pen, times.forsaken(painting, hero, 240), 0, rgb(0xe090ff));
        const Input glide{.held = {{"jump"}, {posture.leftwards ? "left" : "right"}}};
        const std::vector<ActorPose> plan = ActorTimes::planned(painting, hero, glide, 240);
        paint_actor_trail(pen, plan, plan.size() - 1, rgb(0xffe070));
      });
}

bool use_under_pointer(Interaction& event) {
  if (!event.pressed(PointerButton::left)) return false;
  const std::optional<PixelHit> hit = pixel_under_pointer(event);
  if (hit)
    event.give(command(Use{
        {}, hit->mark != 0 && tool_of(event.world) != Tool::torch ? hit->at_rest : hit->point}));
  return hit.has_value();
}

std::string tool_in_hand(const Painting& painting) {
  constexpr std::array deeds{"Click to prune", "Click to chop", "Click to set alight"};
  return deeds.at(static_cast<std::size_t>(tool_of(painting.current)));
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(follow<Hero>({.height = 30,
                           .lag = 0.35F,

                           .bounds = Rect{{-2, -6}, {length_of_wood + 2, 66}},
                           .min_zoom = 0.5F,
                           .texels_per_metre = pixels_per_metre}));
  scenes.add(pixel_layer_painter({.pixels_per_metre = pixels_per_metre}));
  ORRERY_TRY(scenes.add(pixel_sky_painter({.horizon = 7.5F, .mist_from = 3, .visibility = 95})));
  scenes.add(LandPainter());
  ORRERY_TRY(scenes.add(plant_painter()));
  scenes.add(deer_painter());
  scenes.add(paint_company);
  scenes.add(timber_painter());
  scenes.add(fire_painter());
  scenes.add(smoke_painter());
  scenes.add(pixel_fall_painter({.back = -13, .front = 20}));
  scenes.add({.name = "times", .shown = false},
             [times = ActorTimes()](Painting& painting) mutable { paint_times(painting, times); });
  scenes.on_input(use_under_pointer);
  camera_controls({.pan = PointerButton::none})(scenes);
  if (scenes.world().resource<Options>()->bare) return {};
  almanac_widgets(WidgetPlaces::corners)(scenes);
  ui::help_bar({"Forest",
                {{"A D", "walk"},
                 {"Space", "jump, hold to glide"},
                 {"1 2 3", "shears, axe, torch"},
                 {"Q E", "hours"},
                 {"Z X", "seasons"},
                 {"C V", "years"}},
                tool_in_hand})(scenes);
  return {};
}

}  // namespace forest
