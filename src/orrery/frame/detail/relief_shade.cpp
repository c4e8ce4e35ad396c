#include <orrery/frame/detail/relief_shade.hpp>

#include <orrery/core/trace.hpp>
#include <orrery/frame/detail/relief_maps.hpp>
#include <orrery/frame/mesh_shelf.hpp>

namespace orrery::detail {
namespace {

struct ShadeLine {
  const float* before;
  const float* beside;
  const float* heights;
  float share;
  float drop;
  float least;
};

/// Apart, so that the compiler knows that nothing overlaps, and uses vectors.
void sweep_line(ShadeLine line, int width, float* __restrict depths, float* __restrict tops) {
  for (int i = 0; i < width; ++i) {
    const float top = mix(line.before[i], line.beside[i], line.share) - line.drop;
    depths[i] = greater(top - line.heights[i], line.least);
    tops[i] = greater(top, line.heights[i]);
  }
}

}  // namespace

// One sweep away from the sun. Each line of nodes takes over the shadow's top from the line before.
void ReliefShade::update(const std::shared_ptr<const Relief>& relief, Vec3 sun) {
  if (relief_.lock() == relief && sun_ == sun) return;
  const ProfileZone zone("relief.shade");
  relief_ = relief;
  sun_ = sun;
  identity = fresh_identity();
  const Landscape& land = relief->land();
  const bool by_columns = magnitude(sun.x) > magnitude(sun.y);
  const float* heights = by_columns ? relief->maps().transposed.data() : land.heights.data();
  const int lines = by_columns ? land.count.x : land.count.y;
  const int width = by_columns ? land.count.y : land.count.x;
  strides = by_columns ? Int2{width, 1} : Int2{1, width};
  const float toward = by_columns ? sun.x : sun.y;
  const float run = greater(magnitude(toward), 1e-6F);
  const float aside = (by_columns ? sun.y : sun.x) / run;
  const float share = magnitude(aside);
  const float drop = sun.z / run * land.spacing;
  const float least = -0.2F * land.spacing;

  depths.resize(land.heights.size());
  tops_.resize(2 * (width + 2));
  float* before = tops_.data() + 1;
  float* now = before + width + 2;
  for (int step = 0; step < lines; ++step) {
    const int first = (toward > 0 ? lines - 1 - step : step) * width;
    if (step == 0) std::copy_n(heights + first, width, before);
    before[-1] = before[0];
    before[width] = before[width - 1];
    const float* beside = before + (aside > 0 ? 1 : -1);
    sweep_line({before, beside, heights + first, share, drop, least}, width, &depths[first], now);
    std::swap(before, now);
  }
}

}  // namespace orrery::detail
