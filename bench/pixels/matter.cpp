// Whole frames with fire and with water, and the fall of a wall.
#include <benchmark/benchmark.h>

#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/fire/paint.hpp>
#include <orrery/plugins/land/land.hpp>
#include <orrery/plugins/land/paint.hpp>
#include <orrery/plugins/masonry/wall.hpp>
#include <orrery/plugins/matter/matter.hpp>
#include <orrery/plugins/plants/detail/fuel.hpp>
#include <orrery/plugins/plants/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/smoke/paint.hpp>
#include <orrery/plugins/water/paint.hpp>
#include <orrery/rules/commands.hpp>

#include "../frame/pictures.hpp"
#include "woods.hpp"

namespace {
using namespace orrery;
using namespace orrery::bench;

/// Half the trees are lit from foot to top, and the rest are too wet to catch. The undergrowth is
/// left to burn as it will. The timed seconds are those before the crowns have burnt out.
void forest_fire(benchmark::State& state, float hour) {
  RunningGame game = wood([](Plugins& plugins) {
    plugins.add<Fire>();
    plugins.add<Smoke>();
  });
  const Instant when = game.world().resource<Almanac>()->now(*game.world().resource<Time>());
  const std::vector<Specimen> trees = specimens_in(game.world(), year_of(when)).value();
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const Specimen& tree = trees[i];
    Fuel fuel = fuel_of(*tree.species, shape_of(tree, year_of(when)), 1);
    for (FuelPatch& patch : fuel.patches) {
      patch.alight = i / 6 % 2 == i % 2;
      (patch.alight ? patch.warmth : patch.water) = 600;
    }
    game.world().spawn(PlantFire{tree.id, {}, year_of(when)},
                       Position::at(tree.position.xy(), tree.position.z), fuel);
  }
  game.run(90, {.commands = {command(SetCalendar{.hour = hour})}}).value();

  const std::unique_ptr<Renderer> renderer = renderer_for(state, RendererChoice::cpu);
  const Atlas atlas;
  Frame frame;
  Image picture;
  WoodPainter painter;
  FirePainter fire;
  SmokePainter smoke;
  std::size_t least_alight = trees.size();
  double blazes = 0;
  double puffs = 0;
  time_frames(state, [&] {
    game.step({}).value();
    const World& world = game.world();
    PixelLayer& layer = painter.paint(frame, atlas, {480, 270}, world);
    fire.paint(layer, {world, world, 1});
    smoke.paint(layer, world);
    frame.finish();
    renderer->render_into(frame, picture).value();
    blazes = std::max(blazes, static_cast<double>(world.resource<Blazes>()->all.size()));
    puffs = std::max(puffs, static_cast<double>(world.resource<Puffs>()->all.size()));
    std::size_t alight = 0;
    world.query<const PlantFire, const Fuel>().each([&](const PlantFire& one, const Fuel& fuel) {
      alight += one.plant != 0 && fuel.is_alight() ? 1 : 0;
    });
    least_alight = std::min(least_alight, alight);
  });
  state.counters["least_alight"] = static_cast<double>(least_alight);
  state.counters["most_blazes"] = blazes;
  state.counters["most_puffs"] = puffs;
  if (2 * least_alight < trees.size() || puffs == 0)
    state.SkipWithError("half the trees must burn, and smoke");
}

void pond_rain(benchmark::State& state) {
  const auto add_plugins = [](Plugins& plugins) {
    Climate climate{.side_view = true};
    climate.keep_to("rain").value();
    plugins.add<Weather>(plugins.add<Calendar>(CalendarSettings{{2026, 7, 20}, 12}), climate);
    plugins.add<Land>(Landform{.area = {{-11, -7}, {11, 10}}, .hills = 0.2F});
    plugins.add<Water>();
  };
  RunningGame game = RunningGame::start(Game{{}, stage("pond").plugins(add_plugins)}).value();
  game.world().spawn(Position{}, Pond{{16, 10}});
  game.run(30).value();

  const std::unique_ptr<Renderer> renderer = renderer_for(state, RendererChoice::cpu);
  const Atlas atlas;
  Frame frame;
  Image picture;
  PixelBackdrop land;
  time_frames(state, [&] {
    if (game.tick() % 30 == 0)
      game.world().emit(Splash{to_vec3({hash_random(game.tick()).between(-5, 5), 0}), 4, 0.3F});
    game.step({}).value();
    frame.begin(atlas, {320, 180});
    frame.set_camera({{0, 2.7F}, 11.25F});
    PixelLayer& layer = frame.begin_pixels({});
    paint_pixel_sky(layer, game.world(), 1, {.horizon = 2});
    land.draw(layer.pen(), 0, [&](const Pen& pen) {
      paint_land(pen, game.world());
      for (const float x : {-4.0F, 1.0F, 3.0F})
        pen.cone({x, -0.2F, -5.6F}, 1, {x, 4, -5.6F}, 0,
                 Brush::shaded({rgb(0x204830), rgb(0x407848)}));
    });
    paint_water(layer, game.world());
    paint_pixel_fall(layer, game.world(), 1);
    frame.finish();
    renderer->render_into(frame, picture).value();
  });
  const auto mirrors =
      std::ranges::count_if(std::as_const(frame).pixels().raster().texels(),
                            [](Texel texel) { return texel.finish() == PixelFinish::mirror; });
  const GroundWater& water = *game.world().resource<GroundWater>();
  state.counters["mirror_pixels"] = static_cast<double>(mirrors);
  state.counters["tiles"] = static_cast<double>(water.sheet.tiles.size());
  if (mirrors < 5000 || water.ledger.rained == 0)
    state.SkipWithError("there must be a mirror, in rain");
}

void masonry_bake(benchmark::State& state) {
  // It has 222 stones: no wall of whole courses and a usual shape has 219.
  const StoneWall wall{.size = {9, 3, 0.5F}};
  const Ground level;
  WallDamage damage;
  std::size_t loosened = 0;
  Tick tick = 0;
  float longest = 0;
  for ([[maybe_unused]] auto iteration : state) {
    damage = {};
    const Blow blast{Blow::Kind::blast, {0, 0.5F, 0.6F}, {}, 2e6F, 8};
    loosened = batter(wall, damage, {{}, level}, {&blast, 1}, {++tick});
    longest = greater(longest, damage.fall.lasts);
  }
  state.counters["stones"] = static_cast<double>(damage.strain.size());
  state.counters["loosened"] = static_cast<double>(loosened);
  state.counters["longest_s"] = longest;
  if (loosened < 219 || longest >= 12) state.SkipWithError("all must fall, and come to rest");
}

const bool matter_registered = [] {
  for (const auto& [name, hour] :
       {std::pair("pixels/forest_fire", 12.0F), {"pixels/forest_fire_by_night", 0.0F}})
    benchmark::RegisterBenchmark(name, forest_fire, hour)
        ->Iterations(240)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
  benchmark::RegisterBenchmark("pixels/pond_rain", pond_rain)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
  benchmark::RegisterBenchmark("masonry/bake", masonry_bake)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
  return true;
}();

}  // namespace
