// Mountains of 1024 by 1024 nodes with a sea, rivers and roads, under a moving sun and clouds, at
// 1920x1080.
#include <benchmark/benchmark.h>

#include <orrery/core/jobs.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/detail/environment.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "pictures.hpp"

namespace {
using namespace orrery;

Image mottled(Color color) {
  Image image({256, 256});
  for (int i = 0; i < 256 * 256; ++i)
    image.pixels()[i] =
        mix(color, colors::black,
            0.15F + 0.2F * rough_noise(color.g, to_vec2({i % 256, i / 256}) / 16, 3, 16));
  return image;
}

Landscape mountains(int side) {
  constexpr float spacing = 30;
  Landscape land{.count = {side, side}, .spacing = spacing};
  land.palette = {{.color = rgb(0x3571a8), .liquid = true},
                  {rgb(0xe0d09a), 0},
                  {rgb(0x93b565), 1},
                  {rgb(0x5a8c50), 2},
                  {rgb(0x98918a), 3}};
  land.images = std::make_shared<const GroundImages>(
      std::array{mottled(rgb(0xe0d09a)), mottled(rgb(0x93b565)), mottled(rgb(0x5a8c50)),
                 mottled(rgb(0x98918a))});
  const auto height_at = [](Vec2 node) {
    return greater(260 + 1500 * rough_noise(3, node / 190, 6), 0);
  };
  for (int i = 0; i < side * side; ++i) {
    const Vec2 node = to_vec2({i % side, i / side});
    const float height = land.heights.emplace_back(height_at(node));
    land.kinds.push_back(height == 0                      ? 0
                         : height < 25                    ? 1
                         : height > 750                   ? 4
                         : smooth_noise(9, node / 14) > 0 ? 3
                                                          : 2);
  }
  // Rivers go down the slope, and roads along it.
  Random random{1};
  for (int way = 0; way < side / 2; ++way) {
    const bool is_road = way % 4 == 0;
    GroundWay made{static_cast<std::uint8_t>(is_road ? 1 : 0), spacing / 2};
    Vec2 node = random.within({{}, to_vec2(land.count)});
    for (int step = 0; step < 120 && height_at(node) > 0; ++step) {
      made.line.push_back(node * spacing);
      const Vec2 down =
          normalized(Vec2{height_at(node - Vec2{9, 0}) - height_at(node + Vec2{9, 0}),
                          height_at(node - Vec2{0, 9}) - height_at(node + Vec2{0, 9})});
      node += (is_road ? perpendicular(down) : down) / 2;
    }
    land.ways.push_back(std::move(made));
  }
  return land;
}

/// One iteration paints, chooses the patches, uploads, draws and reads back, with nothing
/// overlapped. The arguments are the samples a pixel, and the seconds of a day at 60 frames a
/// second.
void draw_mountains(benchmark::State& state, RendererChoice choice) {
  const std::unique_ptr<Renderer> renderer = renderer_for(state, choice);
  if (!renderer) return;
  const Atlas atlas;
  Frame frame;
  Image picture;
  Workers().run([&] {
    const auto relief = std::make_shared<const Relief>(mountains(1024));
    double seconds = 0;
    const auto whole_frame = [&] {
      seconds += 1.0 / 60;
      const auto turned = static_cast<float>(seconds / static_cast<double>(state.range(1))) * tau;
      const Vec3 sun = normalized(to_vec3(direction(0.6F + turned), 0.3F));
      frame.begin(atlas, {1920, 1080});
      Camera camera =
          Camera::looking_at({15'000 + 2000 * sin(static_cast<float>(seconds) / 9), 1000, 3200},
                             {15'000, 12'000, 0}, degrees(50));
      camera.range = 40'000;
      frame.set_camera(camera);
      frame.set_lighting(
          {.sun = {.toward = sun, .strength = 1.5F}, .smooth_edges = state.range(0) > 1});
      frame.set_sky({.sun = {sun, degrees(2)},
                     .clouds = {0.35F, 5000, 4000, {static_cast<float>(seconds) * 20, 0}},
                     .mist = {1e-5F}});
      frame.set_relief({.relief = relief, .seconds = seconds});
      frame.finish();
      renderer->render_into(frame, picture).value();
    };
    time_frames(state, whole_frame);
    state.counters["unlike_cpu"] = share_unlike(picture, CpuRenderer().render(frame).value(), 12);
  });
  state.counters["triangles"] =
      static_cast<double>(frame.mesh_list().environment().patches().size() * 512);
  if (state.counters["unlike_cpu"] > 0.02)
    state.SkipWithError("the picture is not the CPU renderer's");
  state.SetLabel(renderer->name());
}
BENCHMARK_CAPTURE(draw_mountains, gpu, RendererChoice::gpu)
    ->Name("gpu/relief_1024")
    ->ArgNames({"samples", "day"})
    ->Args({1, 1200})
    ->Args({4, 1200})
    ->Args({1, 20})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_mountains, cpu, RendererChoice::cpu)
    ->Name("raster/relief_1024")
    ->ArgNames({"samples", "day"})
    ->Args({4, 1200})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

/// What each change of the land costs.
void make_relief(benchmark::State& state) {
  const Landscape land = mountains(static_cast<int>(state.range(0)));
  Workers().run([&] {
    for ([[maybe_unused]] auto iteration : state)
      state.counters["highest"] = Relief(land).bounds().max.z;
  });
}
BENCHMARK(make_relief)
    ->Name("relief/make")
    ->Arg(192)
    ->Arg(1024)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
