#include <orrery/raster/detail/backdrop.hpp>

#include <orrery/raster/detail/outside.hpp>

namespace orrery::detail {
namespace {

/// Gathers points until there are four to shade at once, and adds each to its pixel by its share.
template <class Shade>
class Gathering {
 public:
  explicit Gathering(Shade shade) : shade_(shade) {}

  void add(Color& pixel, Vec4 point) {
    if (!(point.w > 0)) return;
    points_.x[count_] = point.x;
    points_.y[count_] = point.y;
    points_.z[count_] = point.z;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is above zero
    targets_[count_] = {&pixel, static_cast<int>(point.w * 256 + 0.5F)};
    if (++count_ == 4) flush();
  }

  void flush() {
    if (count_ == 0) return;
    const auto colors = std::bit_cast<std::array<Color, 4>>(shade_(points_, count_));
    for (int i = 0; i < count_; ++i) {
      const auto [pixel, share] = targets_[i];
      for (const auto part : {&Color::r, &Color::g, &Color::b, &Color::a})
        pixel->*part = std::min(pixel->*part + ((colors[i].*part * share + 128) >> 8), 255);
    }
    count_ = 0;
  }

 private:
  Shade shade_;
  Lanes3 points_{};
  std::array<std::pair<Color*, int>, 4> targets_{};
  int count_ = 0;
};

}  // namespace

void fill_in_backdrop(std::span<const MeshRasterizer::Samples> samples, std::span<Color> colors,
                      int top, bool smooth_edges, shading::Outside& outside) {
  Gathering ground(
      [&](const Lanes3& world, int count) { return shade_ground(world, count, outside); });
  Gathering sky([&](const Lanes3& pixels, int count) {
    return shade_sky(pixels.x, pixels.y, count, outside);
  });
  const auto width = static_cast<int>(outside.scene.size.x);
  for (int i = 0; i < std::ssize(colors); ++i) {
    if (colors[i].a == 255) continue;
    const Vec2 middle =
        to_vec2({i % width, top + i / width}) + Vec2{0.5F, 0.5F} - outside.scene.size / 2;
    const Lanes open = 1.0F - as_lanes(samples[i].colors >> 24 & 255) / 255.0F;
    const auto behind = outside.backdrop_at(middle, std::bit_cast<Vec4>(samples[i].depths),
                                            std::bit_cast<Vec4>(open), smooth_edges ? 1 : 0);
    ground.add(colors[i], behind.nearer);
    ground.add(colors[i], behind.farther);
    sky.add(colors[i], {middle.x, middle.y, 0, behind.sky});
  }
  ground.flush();
  sky.flush();
}

}  // namespace orrery::detail
