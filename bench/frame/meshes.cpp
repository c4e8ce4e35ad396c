// A field of turning meshes under a sun with shadows, all of it in sight at 1920x1080.
#include <benchmark/benchmark.h>

#include <orrery/core/jobs.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/raster/cpu_renderer.hpp>

#include "pictures.hpp"

namespace {
using namespace orrery;

class MeshField {
 public:
  /// With no rings they are cubes, and else spheres.
  MeshField(std::size_t count, int rings) {
    atlas_.meshes().add("one", rings == 0 ? Mesh::cube() : Mesh::sphere(rings));
    const auto across = static_cast<std::size_t>(square_root(static_cast<float>(count)) * 1.25F);
    size_ =
        Vec2{static_cast<float>(across), static_cast<float>(count) / static_cast<float>(across)} *
        2;
    Random random{7};
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 cell = to_vec2({static_cast<int>(i % across), static_cast<int>(i / across)});
      const float height = random.between(0.8F, 2.5F);
      const Quat turn = Quat::around({0, 0, 1}, random.between(0, tau));
      draws_.push_back({"one",
                        to_vec3(cell * 2 - size_ / 2, height / 2),
                        turn,
                        {1, 1, height},
                        hsv(random.unit(), 0.6F, 0.9F)});
    }
  }

  void turn_and_paint(Frame& frame, bool smooth_edges) {
    const ProfileZone zone("paint");
    frame.begin(atlas_, {1920, 1080});
    frame.set_camera(Camera::looking_at({0, -size_.y * 0.62F, size_.y * 1.1F},
                                        {0, -size_.y * 0.07F, 0}, degrees(48)));
    frame.set_lighting({.sun = {.reach = length(size_) * 0.65F}, .smooth_edges = smooth_edges});
    frame.mesh({.mesh = "plane", .scale = {3 * size_.x, 3 * size_.y, 1}});
    const MeshSlots slots = frame.meshes(draws_.size());
    const Quat step = Quat::around({0, 0, 1}, 0.02F);
    constexpr std::size_t piece = 2048;
    parallel_for((draws_.size() + piece - 1) / piece, [&](std::size_t index) {
      for (std::size_t i = index * piece; i < std::min((index + 1) * piece, draws_.size()); ++i) {
        draws_[i].rotation = draws_[i].rotation * step;
        slots.set(i, draws_[i]);
      }
    });
  }

 private:
  Atlas atlas_;
  Vec2 size_;
  std::vector<MeshDraw> draws_;
};

double instances_in(std::span<const MeshBatch> batches) {
  double count = 0;
  for (const MeshBatch& batch : batches) count += batch.count;
  return count;
}

/// One iteration turns, paints, culls, sorts, uploads, draws and reads back, with nothing
/// overlapped. The arguments are a sphere's rings (0 for cubes), the threads (0 for one a
/// core), and the samples a pixel.
void draw_field(benchmark::State& state, RendererChoice choice, std::size_t count) {
  const std::unique_ptr<Renderer> renderer = renderer_for(state, choice);
  if (!renderer) return;
  MeshField field(count, static_cast<int>(state.range(0)));
  Frame frame;
  Image picture;
  Workers(static_cast<int>(state.range(1))).run([&] {
    const auto whole_frame = [&] {
      field.turn_and_paint(frame, state.range(2) > 1);
      frame.finish();
      renderer->render_into(frame, picture).value();
    };
    time_frames(state, whole_frame);
    state.counters["unlike_cpu"] = share_unlike(picture, CpuRenderer().render(frame).value(), 12);
  });
  state.counters["seen"] = instances_in(frame.mesh_list().batches());
  state.counters["casting"] = instances_in(frame.mesh_list().casters());
  if (state.counters["unlike_cpu"] > 0.02)
    state.SkipWithError("the picture is not the CPU renderer's");
  if (std::min<double>(state.counters["seen"], state.counters["casting"]) <=
      static_cast<double>(count))
    state.SkipWithError("some meshes are culled");
  state.SetLabel(renderer->name());
}
BENCHMARK_CAPTURE(draw_field, gpu, RendererChoice::gpu, 100'000)
    ->Name("gpu/meshes_100k")
    ->ArgNames({"rings", "workers", "samples"})
    ->Args({0, 0, 4})
    ->Args({0, 0, 1})
    ->Args({0, 1, 4})
    ->Args({4, 0, 4})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_field, cpu, RendererChoice::cpu, 10'000)
    ->Name("raster/meshes_10k")
    ->ArgNames({"rings", "workers", "samples"})
    ->Args({0, 0, 4})
    ->Args({0, 1, 4})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
