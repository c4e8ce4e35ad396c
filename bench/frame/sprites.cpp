// Crowds of moving sprites: painted and sorted, and then whole frames on the GPU.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "pictures.hpp"

namespace {
using namespace orrery;

enum class CrowdKind {
  layered,   ///< upright, on eight depths in random order
  tumbling,  ///< turning, each at a depth of its own
};

/// Soft-edged discs of 16 colours that drift across a 1920x1080 screen and wrap, all in sight.
class SpriteCrowd {
 public:
  static constexpr Int2 screen{1920, 1080};

  SpriteCrowd(std::size_t count, CrowdKind kind, float pixels)
      : size_(Vec2{pixels, pixels} / pixels_per_metre) {
    std::vector<Name> images;
    for (int i = 0; i < 16; ++i) {
      const std::string name = "disc " + std::to_string(i);
      const Color color = hsv(static_cast<float>(i) / 16, 0.8F, 1);
      atlas_.add(name, Image({16, 16}).disc({8, 8}, 8, color.faded(0.5F)).disc({8, 8}, 6, color));
      images.emplace_back(name);
    }
    Random random{1};
    const bool tumbles = kind == CrowdKind::tumbling;
    movers_.resize(count);
    for (Mover& mover : movers_) {
      mover = {images[random.below(images.size())], random.within({{}, field}),
               random.in_disc(0.05F), tumbles ? random.between(-3, 3) : 0,
               tumbles ? random.between(-4, 4) : static_cast<float>(random.below(8))};
    }
  }

  void move_and_paint(Frame& frame) {
    constexpr std::size_t piece = 4096;
    seconds_ += 1.0F / 60;
    frame.begin(atlas_, screen);
    frame.set_camera(Camera::showing({{}, field}, screen));
    const SpriteSlots slots = frame.sprites(movers_.size());
    parallel_for((movers_.size() + piece - 1) / piece, [&](std::size_t index) {
      const std::size_t end = std::min((index + 1) * piece, movers_.size());
      const std::span movers = movers_;
      const SpriteSlots into = slots;
      const Vec2 size = size_;
      const float seconds = seconds_;
      for (std::size_t i = index * piece; i < end; ++i) {
        Mover& mover = movers[i];
        const Vec2 moved = mover.position + mover.step;
        mover.position = {wrapped(moved.x, field.x), wrapped(moved.y, field.y)};
        into.set(i, {.image = mover.image,
                     .position = mover.position,
                     .size = size,
                     .rotation = mover.spin * seconds,
                     .z = mover.z});
      }
    });
  }

  /// Whether these are the crowd's sprites, by depth and then in turn.
  [[nodiscard]] bool matches(std::span<const Quad> quads) const {
    std::vector<std::pair<float, std::size_t>> order(movers_.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = {movers_[i].z, i};
    std::ranges::sort(order);
    return std::ranges::equal(order, quads, [&](const auto& place, const Quad& quad) {
      const Mover& mover = movers_[place.second];
      return quad.source == atlas_.find(mover.image) &&
             length((quad.top_right + quad.bottom_left) / 2 - mover.position) < 1e-4F;
    });
  }

 private:
  static constexpr float pixels_per_metre = 32;
  static constexpr Vec2 field = to_vec2(screen) / pixels_per_metre;

  struct Mover {
    Name image;
    Vec2 position;
    Vec2 step;
    float spin = 0;
    float z = 0;
  };

  static float wrapped(float place, float side) {
    return place < 0 ? place + side : place >= side ? place - side : place;
  }

  Atlas atlas_;
  std::vector<Mover> movers_;
  Vec2 size_;
  float seconds_ = 0;
};

/// A finished frame is ready to upload: a renderer's one remaining step is `copy_to`, straight
/// into the device's memory. With `copied`, that step is timed too.
void paint_sprites(benchmark::State& state, CrowdKind kind, bool copied) {
  constexpr std::size_t count = 100'000;
  SpriteCrowd crowd(count, kind, 8);
  Frame frame;
  std::vector<Quad> upload(count);
  for ([[maybe_unused]] auto iteration : state) {
    crowd.move_and_paint(frame);
    frame.finish();
    if (copied) frame.list().copy_to(upload);
  }
  if (!copied) frame.list().copy_to(upload);
  if (!crowd.matches(upload)) state.SkipWithError("the sprites are wrong or out of order");
  state.counters["sprites"] = static_cast<double>(frame.list().size());
  state.counters["batches"] = static_cast<double>(frame.list().batches().size());
}
BENCHMARK_CAPTURE(paint_sprites, layered, CrowdKind::layered, false)
    ->Name("frame/sprites_100k")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paint_sprites, copied, CrowdKind::layered, true)
    ->Name("frame/copied_100k")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paint_sprites, tumbling, CrowdKind::tumbling, false)
    ->Name("frame/tumbling_100k")
    ->Unit(benchmark::kMillisecond);

/// One iteration moves, paints, sorts, uploads, draws and reads back, with nothing overlapped.
/// The arguments are a sprite's side in pixels, and the threads (0 for one a core).
void draw_million(benchmark::State& state, CrowdKind kind) {
  const auto opened = GpuRenderer::open();
  if (!opened) return state.SkipWithError(opened.error().text().c_str());
  GpuRenderer& renderer = **opened;
  SpriteCrowd crowd(1'000'000, kind, static_cast<float>(state.range(0)));
  Frame frame;
  Image picture;
  Workers workers(static_cast<int>(state.range(1)));
  workers.run([&] {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double, std::milli> painting{};
    std::chrono::duration<double, std::milli> sorting{};
    const auto whole_frame = [&] {
      const auto start = Clock::now();
      crowd.move_and_paint(frame);
      const auto painted = Clock::now();
      frame.finish();
      painting += painted - start;
      sorting += Clock::now() - painted;
      renderer.render_into(frame, picture).value();
    };
    whole_frame();
    painting = sorting = {};
    for ([[maybe_unused]] auto iteration : state) whole_frame();

    const double unlike = share_unlike(picture, CpuRenderer().render(frame).value(), 3);
    if (unlike > 0.005) state.SkipWithError("the picture is not the CPU renderer's");
    state.counters["unlike_cpu"] = unlike;
    state.counters["paint_ms"] = {painting.count(), benchmark::Counter::kAvgIterations};
    state.counters["sort_ms"] = {sorting.count(), benchmark::Counter::kAvgIterations};
  });
  state.counters["sprites"] = static_cast<double>(renderer.work().quads);
  state.counters["draws"] = static_cast<double>(renderer.work().draw_calls);
  state.counters["workers"] = workers.threads();
  state.SetLabel(renderer.name());
}
BENCHMARK_CAPTURE(draw_million, layered, CrowdKind::layered)
    ->Name("gpu/sprites_1m")
    ->ArgNames({"pixels", "workers"})
    ->Args({4, 0})
    ->Args({8, 0})
    ->Args({16, 0})
    ->Args({8, 4})
    ->Args({8, 1})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_million, tumbling, CrowdKind::tumbling)
    ->Name("gpu/tumbling_1m")
    ->ArgNames({"pixels", "workers"})
    ->Args({8, 0})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
