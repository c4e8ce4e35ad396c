// The street with all that is in it, under its sky.
#include <map>

#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/backdrop.hpp>
#include <orrery/plugins/actor/paint.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/cameras/pixels.hpp>
#include <orrery/plugins/decals/paint.hpp>
#include <orrery/plugins/neon/paint.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>

#include "city.hpp"

namespace city {
namespace {

class CityPainter {
 public:
  void operator()(Painting& painting) {
    PixelLayer& layer = painting.frame.pixels();
    const World& world = painting.current;
    const bool lit = toward_sun(*instant_of(painting)).z < 0.05F;
    if (std::exchange(lit_, lit) != lit) kept_.clear();
    const auto haze = std::bit_cast<std::uint32_t>(layer.sky->horizon) & 0xfffcfcfc;
    const Pen from_horizon = layer.sky_pen().shifted({0, static_cast<int>(layer.sky->horizon_row)});
    towers_.draw(from_horizon, hash_random(haze, lit).state, [&](const Pen& pen) {
      paint_towers(pen, world.resource<Seed>()->value, std::bit_cast<Color>(haze), lit);
    });
    street_.draw(layer.pen(), world, 0, paint_street);

    world.query<const House, const Position>().each([&](Entity entity, const House& house,
                                                        const Position& at) {
      if (!layer.sees({at.xyz() - Vec3{5, 0, 0}, at.xyz() + Vec3{house.width + 5, 16, 0}})) return;
      draw_scarred(painting, entity,
                   [&] { return house_painting(layer.projection(), house, lit); });
      layer.roof({{{at.x + 0.4F, at.z - 0.2F}, {at.x + house.width - 0.4F, at.z + awning_depth}},
                  awning_height - 0.35F});
      if (lit)
        layer.lamp({at.xyz() + Vec3{house.width / 2, 1.9F, 0.6F}, rgb(0xffc080), 0.8F, 4.5F},
                   {.shade = degrees(140)});
    });
    world.query<const Position, With<StreetLamp>>().each(
        [&](const Position& at) { paint_lamp(layer, at.xyz(), lit); });
    world.query<const Position, With<Tram>>().each([&](Entity entity, const Position& at) {
      draw_scarred(painting, entity, [&] { return tram_painting(layer.projection()); });
      layer.pen().line({-30, 4, at.z}, {length_of_street + 30, 4, at.z}, rgba(0x181820a0));
      const Vec3 nose = painting.position_of(entity, at) + Vec3{4.2F, 0.9F, 0.6F};
      if (lit)
        layer.lamp({nose, rgb(0xfff0c0), 2.5F, 11}, {.by_facing = false,
                                                     .toward = {1, -0.12F, 0},
                                                     .cone = degrees(36),
                                                     .softness = 0.7F,
                                                     .halo = 0.16F});
    });
    world.query<With<Hero>>().each([&](Entity hero) {
      paint_actor(layer.pen(), *ActorPose::of(painting, hero),
                  {.coat = rgb(0xf0c030), .carries = carries});
    });
  }

  bool carries = false;

 private:
  struct Kept {
    PosedPainting clean;
    ScarredPainting scarred;
  };

  void draw_scarred(Painting& painting, Entity entity, FunctionRef<PosedPainting()> paint) {
    PixelLayer& layer = painting.frame.pixels();
    Kept& kept = kept_[entity];
    if (kept.clean.empty()) kept.clean = paint();
    layer.draw(kept.scarred.of(kept.clean, layer.projection(), *painting.current.get<Scars>(entity),
                               *painting.current.resource<Time>()),
               {.position = *painting.position_of(entity), .mark = entity.id()});
  }

  static void paint_lamp(PixelLayer& layer, Vec3 foot, bool lit) {
    const Pen pen = layer.pen().moved(foot);
    const Color iron = rgb(0x404850);
    pen.stroke({}, 0.11F, {0, 5.2F, 0}, 0.06F, iron);
    pen.box({{-0.5F, 5.2F, -0.1F}, {0.5F, 5.33F, 0.2F}}, iron);
    pen.glowing(lit ? 4 : 0).box({{-0.4F, 5.08F, 0.2F}, {0.4F, 5.2F, 0.22F}}, rgb(0xffe0a8));
    if (lit)
      layer.lamp({foot + Vec3{0, 5.1F, 0.4F}, rgb(0xffc888), 3, 10},
                 {.cone = degrees(85), .softness = 0.6F, .halo = 0.07F});
  }

  PixelBackdrop towers_;
  ScarredGround street_;
  std::map<Entity, Kept> kept_;
  bool lit_ = false;
};

}  // namespace

Result<> add_street(Scenes& scenes, bool armed) {
  scenes.add(pixel_layer_painter({.slant = {0, 0.3F}, .bloom = 0.24F}));
  ORRERY_TRY(pixel_sky_painter({.horizon = 2.6F,
                                .night_light = 0.75F,
                                .city_glow = rgb(0x502044),
                                .mist_from = 4,
                                .visibility = 160})(scenes));
  CityPainter city;
  city.carries = armed;
  scenes.add(city);
  scenes.add(paint_neon);
  return {};
}

}  // namespace city
