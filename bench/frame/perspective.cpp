// A whole frame in perspective on the CPU renderer: tiles to the horizon, and upright sprites.
#include <benchmark/benchmark.h>

#include <vector>

#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/raster/cpu_renderer.hpp>

namespace {
using namespace orrery;

void render_plain_in_perspective(benchmark::State& state) {
  constexpr int side = 128;
  constexpr Color sky = rgb(0x80b0ff);
  constexpr Rect plain{{}, {side, side}};
  Atlas atlas;
  atlas.add("grass", Image({16, 16}, rgb(0x408040)).disc({8, 8}, 4, rgb(0x60a050)));
  atlas.add("tree", Image({32, 48}).disc({16, 16}, 16, rgb(0x205030)));
  std::vector<Sprite> tiles(std::size_t{side} * side);
  for (int i = 0; i < side * side; ++i) tiles[i] = {"grass", to_vec2({i % side, i / side})};
  const TileLayer ground(tiles);
  const Camera camera = Camera::looking_at({64, 0, 5}, {64, 20, 0}, degrees(60));

  Frame frame;
  CpuRenderer renderer;
  Image picture;
  Workers(1).run([&] {
    for ([[maybe_unused]] auto iteration : state) {
      frame.begin(atlas, {1280, 720});
      frame.set_background(sky);
      frame.set_camera(camera);
      frame.tiles(ground, {.z = -1});
      Random random{1};
      for (int i = 0; i < 1000; ++i) {
        const Vec2 foot = random.within(plain);
        frame.sprite({.image = "tree",
                      .position = foot,
                      .size = {2, 3},
                      .pivot = pivots::bottom,
                      .z = camera.nearness(to_vec3(foot)),
                      .upright = true});
      }
      frame.finish();
      renderer.render_into(frame, picture).value();
    }
  });
  if (picture.at(640, 0) != sky || picture.at(640, 719) == sky) {
    state.SkipWithError("the sky is not above the ground");
  }
}
BENCHMARK(render_plain_in_perspective)
    ->Name("raster/perspective")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
