// A platformer's whole frame on the CPU renderer, at 1280x720.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/raster/cpu_renderer.hpp>

namespace {
using namespace orrery;

Image hills(Color color, float level) {
  Image image({480, 270});
  for (int x = 0; x < image.width(); ++x) {
    const float wave = orrery::sin(static_cast<float>(x) * tau / 160 + level);
    image.rectangle({{x, static_cast<int>(level + 25 * wave)}, {1, 270}}, color);
  }
  return image;
}

/// Four backdrops that each fill the screen, a third of it in tiles, 200 sprites and a HUD.
/// The argument is the number of threads.
void raster_platformer(benchmark::State& state, Filter backdrops) {
  constexpr Int2 screen{1280, 720};
  constexpr Color soil = rgb(0x6b4a2b);
  Atlas atlas;
  atlas.add("sky", Image({480, 270}, rgb(0x78b4f0)).disc({380, 50}, 20, colors::white), backdrops);
  atlas.add("far", hills(rgba(0x6080b0c0), 90), backdrops);
  atlas.add("middle", hills(rgb(0x407060), 130), backdrops);
  atlas.add("near", hills(rgb(0x305030), 170), backdrops);
  atlas.add("soil", Image({16, 16}, soil).rectangle({{3, 3}, {2, 2}}, colors::black));
  atlas.add("coin", Image({16, 16}).disc({8, 8}, 6, rgb(0xffd23c)));
  std::vector<Sprite> tiles;
  tiles.reserve(2500);
  for (int i = 0; i < 2500; ++i) {
    tiles.push_back(
        {.image = "soil", .position = to_vec2({i % 500, i / 500}), .pivot = pivots::bottom_left});
  }
  const TileLayer ground(tiles);

  CpuRenderer renderer;
  Frame frame;
  Image picture;
  int tick = 0;
  Workers(static_cast<int>(state.range(0))).run([&] {
    for ([[maybe_unused]] auto iteration : state) {
      const float x = 20 + static_cast<float>(++tick % 4000) * 0.1F;
      frame.begin(atlas, screen);
      frame.set_camera({{x, 7.5F}, 15});
      float lag = 0;
      for (const Name backdrop : {Name("sky"), Name("far"), Name("middle"), Name("near")}) {
        const float left = frame.visible().min.x - wrap(x * lag, 27);
        frame.sprite({backdrop, {left, 0}, {27, 15}, 0, pivots::bottom_left});
        frame.sprite({backdrop, {left + 27, 0}, {27, 15}, 0, pivots::bottom_left});
        lag += 0.2F;
      }
      frame.tiles(ground);
      for (int i = 0; i < 200; ++i) {
        const Vec2 place = hash_random(i).within({{x - 13, 6}, {x + 13, 14}});
        frame.sprite({.image = "coin", .position = place, .rotation = i % 4 == 0 ? x : 0});
      }
      frame.overlay().text("Coins: 12   Time: 0:42", {16, 16}, {.shadow = colors::black});
      frame.finish();
      renderer.render_into(frame, picture).value();
    }
  });
  // The ground is 240 rows, of which one texel in 64 is a black speck.
  const double expected = 1280.0 * 240 * 63 / 64;
  const auto found = static_cast<double>(std::ranges::count(picture.pixels(), soil));
  if (found < expected * 0.999 || found > expected * 1.001)
    state.SkipWithError("the ground is wrong");
  state.counters["pixels"] = static_cast<double>(picture.pixels().size());
}
BENCHMARK_CAPTURE(raster_platformer, nearest, Filter::nearest)
    ->Name("raster/platformer")
    ->ArgName("workers")
    ->Arg(1)
    ->Arg(2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(raster_platformer, smooth, Filter::smooth)
    ->Name("raster/platformer_smooth")
    ->ArgName("workers")
    ->Arg(1)
    ->Arg(2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
