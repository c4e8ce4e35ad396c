// The forest that the pixel cases share.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/backdrop.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/plants/paint.hpp>
#include <orrery/plugins/plants/plants.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery::bench {

using MorePlugins = std::function<void(Plugins&)>;

inline constexpr int forest_trees = 30;

/// A summer's noon or night, with a fresh breeze.
inline RunningGame outdoors(float hour, const MorePlugins& more = {}) {
  const auto add_plugins = [hour, more](Plugins& plugins) {
    auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 7, 20}, hour, 1200, 0, {50, 0}});
    Climate climate{.wind = {8, 0}, .side_view = true};
    climate.keep_to("fair").value();
    plugins.add<Weather>(calendar, climate);
    plugins.add<Plants>(calendar, northern_wood());
    if (more) more(plugins);
  };
  return RunningGame::start(Game{{}, stage("outdoors").plugins(add_plugins)}).value();
}

inline RunningGame wood(const MorePlugins& more = {}) {
  RunningGame game = outdoors(12, more);
  const std::array trees{"birch", "oak", "pine", "spruce", "rowan", "apple"};
  for (int i = 0; i < forest_trees; ++i) {
    const Position at{1.5F * static_cast<float>(i) - 21.75F, 0,
                      -wrap(static_cast<float>(i) * 7.4F, 12)};
    game.world().spawn(at,
                       Plant{trees[i % trees.size()], static_cast<std::uint64_t>(i), 1920, false});
  }
  game.world().spawn(Position{0, 0, -2},
                     Meadow{{"meadow grass", "timothy", "sedge", "fern", "buttercup", "daisy",
                             "foxglove", "poppy", "haircap"},
                            {48, 20},
                            1});
  return game;
}

struct WoodPainter {
  PixelLayer& paint(Frame& frame, const Atlas& atlas, Int2 size, const World& world) {
    frame.begin(atlas, size);
    frame.set_camera({{0, 11.2F}, 27});
    PixelLayer& layer = frame.begin_pixels({.pixels_per_metre = 10});
    paint_pixel_sky(layer, world, 1, {.horizon = 3.1F});
    ground.draw(layer.pen(), 0, [](const Pen& pen) {
      pen.floor({{-40, -14}, {40, 10}}, 0, Brush::dithered(rgb(0x5c9038), rgb(0x4c8030)));
    });
    plants.paint(layer, world).value();
    return layer;
  }

  PlantPainter plants;
  PixelBackdrop ground;
};

}  // namespace orrery::bench
