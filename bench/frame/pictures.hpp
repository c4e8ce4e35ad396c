#pragma once

#include <algorithm>
#include <cstdlib>

#include <benchmark/benchmark.h>

#include <orrery/core/trace.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/raster/cpu_renderer.hpp>

/// The share of pixels in which some channel differs by more than `tolerance`.
inline double share_unlike(const orrery::Image& one, const orrery::Image& other, int tolerance) {
  std::size_t unlike = 0;
  for (std::size_t i = 0; i < one.pixels().size(); ++i) {
    const orrery::Color a = one.pixels()[i];
    const orrery::Color b = other.pixels()[i];
    if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > tolerance)
      ++unlike;
  }
  return static_cast<double>(unlike) / static_cast<double>(one.pixels().size());
}

/// Null, and the case is skipped, if there is no such renderer.
inline std::unique_ptr<orrery::Renderer> renderer_for(benchmark::State& state,
                                                      orrery::RendererChoice choice) {
  if (choice == orrery::RendererChoice::cpu) return std::make_unique<orrery::CpuRenderer>();
  auto opened = orrery::GpuRenderer::open();
  if (opened) return std::move(*opened);
  state.SkipWithError(opened.error().text().c_str());
  return nullptr;
}

/// Warms up with one frame, times the rest, and reports each lap as a counter.
template <class Function>
void time_frames(benchmark::State& state, const Function& whole_frame) {
  whole_frame();
  orrery::keep_laps(true);
  for ([[maybe_unused]] auto iteration : state) whole_frame();
  orrery::keep_laps(false);
  for (const orrery::ZoneLap& lap : orrery::take_laps())
    state.counters[lap.name] = {lap.milliseconds, benchmark::Counter::kAvgIterations};
}
