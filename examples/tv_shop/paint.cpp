#include <cmath>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/actor/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/matter/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/ui/help.hpp>

#include "shop.hpp"

namespace shop {
namespace {

/// About the foot of its left corner.
void paint_facade(const Pen& pen) {
  const Rect glass = show_window.moved(-shop_front.min);
  const Rect door = doorway.moved(-shop_front.min);
  const auto [width, height] = shop_front.size();
  pen.box({{0, 0, -0.01F}, {width, height, 0}}, [&](const Dab& dab) {
    if (glass.contains(dab.point.xy()) || door.contains(dab.point.xy())) return colors::clear;
    if (dab.point.y < 4.4F)
      return dab.pixel.x % 8 == 0 || dab.pixel.y % 8 == 0 ? rgb(0x305058) : rgb(0x48787c);
    const int row = (600 - dab.pixel.y) / 3;
    const int along = dab.pixel.x + row % 2 * 3;
    return toned(rgb(0xa86858), (600 - dab.pixel.y) % 3 == 0 || along % 6 == 0
                                    ? -0.7F
                                    : hash_random(row, along / 6).between(-0.3F, 0.15F));
  });
  pen.box({{0.3F, 4.45F, 0}, {width - 0.3F, 5.75F, 0.2F}}, rgb(0x24202c));
  pen.box({{-0.15F, height - 0.1F, -3}, {width + 0.15F, height + 0.2F, 0.25F}},
          Brush::shaded({rgb(0x584048), rgb(0x987870), rgb(0x686068)}));
  for (int i = 0; i < 4; ++i) {
    const Pen own = pen.moved({1 + 2.3F * static_cast<float>(i), 6.3F, 0});
    own.box({{-0.06F, -0.12F, 0}, {1.16F, 1.46F, 0.03F}}, rgb(0x282430));
    for (const float x : {0.0F, 0.6F})
      own.glowing(i == 2 ? 1.04F : 0)
          .box({{x, 0, 0.04F}, {x + 0.5F, 1.4F, 0.041F}}, i == 2 ? rgb(0xf8c070) : rgb(0x3c4c68));
  }
  pen.box({{0, 0, -room_depth - 0.1F}, {width, 5, -room_depth}},
          [](const Dab& dab) { return dab.pixel.x % 6 < 2 ? rgb(0x583858) : rgb(0x684468); });
  pen.box({{glass.min.x, 0, -room_depth}, {glass.max.x, glass.min.y + 0.1F, -0.1F}},
          Brush::shaded({rgb(0x602830), rgb(0x983840)}));
  pen.box({to_vec3(door.min, -0.3F), to_vec3(door.max, -0.2F)},
          [](const Dab& dab) { return dab.pixel.x % 13 == 12 ? rgb(0x181418) : rgb(0x382c30); });
}

Color programme(int channel, VoxelPlace place, double seconds) {
  const Int2 at{place[0], place[1]};
  const Vec2 off = to_vec2(at) - Vec2{6.5F, 6.5F};
  const auto time = static_cast<float>(std::fmod(seconds, 600));
  constexpr std::array bars{0xd8d8d8U, 0xe0d840U, 0x40d0d8U, 0x48c848U,
                            0xd048c8U, 0xd84040U, 0x4050d8U};
  if (channel % 4 == 0) return at.y < 4 ? rgb(0x303858) : rgb(bars[(at.x + 13) / 2 % bars.size()]);
  if (channel == 1 || channel == 6)
    return mix(rgb(0x384050), rgb(0xc8d0d8),
               hash_random(at.x, at.y, static_cast<int>(time * 15)).unit());
  if (channel == 5) return hsv(wrap(length(off) / 9 - time / 2, 1), 0.6F, 0.85F);
  if (channel == 3)
    return length(off - Vec2{5 * orrery::sin(time * 2), 5 * magnitude(orrery::sin(time * 4)) - 2}) <
                   1.4F
               ? rgb(0xf8f8f0)
           : at.y < 5 ? rgb(0x409848)
                      : rgb(0x5898d0);
  if (length(off - Vec2{2, 2}) < 2) return rgb(0xffe080);
  return off.y < 2 * smooth_noise(channel, off.x / 4 + time) - 1
             ? rgb(0x383068)
             : mix(rgb(0xf08858), rgb(0x9858a0), (off.y + 1) / 6);
}

class ShopPainter {
 public:
  void operator()(Painting& painting) {
    PixelLayer& layer = painting.frame.pixels();
    const World& world = painting.current;
    const Time time = *world.resource<Time>();
    if (clean_.empty())
      clean_ = {layer.projection(),
                {{-0.3F, 0, -4}, to_vec3(shop_front.size() + Vec2{0.3F, 0.3F}, 1)},
                [](Easel& easel) { paint_facade(easel.part()); }};
    world.query<const Scars, const Position, With<Facade>>().each(
        [&](const Scars& scars, const Position& at) {
          layer.draw(scarred_.of(clean_, layer.projection(), scars, time), {.position = at.xyz()});
        });
    layer.roof({{{shop_front.min.x, front - 3}, {shop_front.max.x, front - 0.1F}}, 5});
    layer.lamp(
        {{show_window.center().x, show_window.max.y - 0.2F, front - 0.1F}, rgb(0xffd8b0), 1.1F, 5});
    layer.lamp({{shop_front.max.x + 1, 4.2F, front + 2.5F}, rgb(0xffc888), 1.7F, 9});
    world.query<const Position, With<Bomb>>().each([&](Entity entity, const Position& at) {
      const Pen pen = layer.pen().moved(painting.position_of(entity, at));
      pen.ball({}, 0.18F, Brush::shaded({rgb(0x181820), rgb(0x404050), rgb(0x9098a8)}));
      pen.glowing(4).ball(to_vec3(direction(painting.angle_of(entity)) * 0.26F, 0.1F), 0.05F,
                          rgb(0xffc050));
    });
    const auto* armed = world.resource<Armed>();
    world.query<With<city::Hero>>().each([&](Entity hero) {
      const ActorPose pose = *ActorPose::of(painting, hero);
      const Pen pen = layer.pen().moved(pose.hand() + Vec3{0, 0, 0.3F}).glowing(0.5F);
      const float ahead = pose.posture.leftwards ? -1 : 1;
      const Arm arm = armed != nullptr ? armed->weapon : Arm::gun;
      if (arm == Arm::gun)
        pen.stroke({0, 0.05F, 0}, 0.05F, {0.3F * ahead, 0.05F, 0}, 0.04F, rgb(0x8890a0));
      if (arm == Arm::blade) pen.line({}, {0.4F * ahead, 0.55F, 0}, rgb(0xe0f0ff));
      if (arm == Arm::bomb) pen.ball({}, 0.15F, rgb(0x505060));
    });
    if (armed == nullptr || armed->used == 0 || time.tick > armed->used + 4) return;
    const Pen flash = layer.pen().glowing(3);
    const Vec3 point{armed->point.x, armed->point.y, front + 0.5F};
    if (armed->weapon == Arm::blade)
      flash.line(point + Vec3{-0.2F, 0.7F, 0}, point + Vec3{0.2F, -0.5F, 0}, rgb(0xe0f0ff));
    world.query<With<city::Hero>>().each([&](Entity hero) {
      if (armed->weapon == Arm::gun)
        flash.line(mix(ActorPose::of(painting, hero)->hand(), armed->point, 0.3F), armed->point,
                   rgb(0xffe8a0));
    });
  }

 private:
  PosedPainting clean_;
  ScarredPainting scarred_;
};

bool wield_under_pointer(Interaction& event) {
  const std::optional<PixelHit> hit =
      event.pressed(PointerButton::left) ? pixel_under_pointer(event) : std::nullopt;
  if (hit) event.give(command(Wield{{}, hit->point}));
  return hit.has_value();
}

std::string arm_in_hand(const Painting& painting) {
  constexpr std::array deeds{"Click to shoot", "Click to cut", "Click to throw a bomb"};
  const auto* armed = painting.current.resource<Armed>();
  return deeds.at(armed != nullptr ? static_cast<std::size_t>(armed->weapon) : 0);
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  scenes.add(follow<city::Hero>({.height = 11.25F,
                                 .lag = 0.4F,
                                 .offset = {1, 0},
                                 .bounds = Rect{{0, -1.6F}, {city::length_of_street, 40}},
                                 .min_zoom = 0.5F,
                                 .texels_per_metre = 16}));
  ORRERY_TRY(city::add_street(scenes, true));
  scenes.add(ShopPainter());
  scenes.add(matter_painter(
      {.glow = [](const Painting& painting, Entity entity, VoxelPlace place, Color color) {
        const auto* set = painting.current.get<Television>(entity);
        return set != nullptr ? programme(set->channel, place, painting.seconds()) : color;
      }}));
  scenes.add(pixel_fall_painter({.back = -5, .front = 6}));
  scenes.on_input(wield_under_pointer);
  camera_controls({.pan = PointerButton::right})(scenes);
  if (!scenes.world().resource<city::Options>()->bare)
    ui::help_bar({"TV shop", {{"A D", "walk"}}, arm_in_hand})(scenes);
  return {};
}

}  // namespace shop
