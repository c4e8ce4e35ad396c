#include <orrery/plugins/smoke/paint.hpp>

#include <orrery/contracts/time.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/smoke/smoke.hpp>

namespace orrery {

void SmokePainter::add(const Puff& puff, Vec3 at, float radius) {
  const float thickness = puff.thickness();
  const Vec3 color{static_cast<float>(puff.color.r), static_cast<float>(puff.color.g),
                   static_cast<float>(puff.color.b)};
  const float pace = 1 / radius;
  const int last = std::min(pixel_holding(at.xy() + Vec2{0, radius}).y, size_.y - 1);
  for (int y = std::max(pixel_holding(at.xy() - Vec2{0, radius}).y, 0); y <= last; ++y) {
    const float down = (static_cast<float>(y) + 0.5F - at.y) * pace;
    const float across = square_root(greater(1 - down * down, 0)) * radius;
    const int from = std::max(pixel_holding(at.xy() - Vec2{across - 0.5F, 0}).x, 0);
    const int to = std::min(pixel_holding(at.xy() + Vec2{across + 0.5F, 0}).x, size_.x);
    if (from >= to) continue;
    spans_[y] = {std::min(spans_[y].x, from), std::max(spans_[y].y, to)};
    // It is lit from above.
    const Vec3 lit = color * (0.92F - 0.16F * down) + Vec3{10, 10, 10} * (1 - down);
    const Vec4 ink{lit.x, lit.y, lit.z, 1};
    Cloud* row = &clouds_[static_cast<std::size_t>(y) * size_.x];
    for (int x = from; x < to; ++x) {
      const float aside = (static_cast<float>(x) + 0.5F - at.x) * pace;
      const float share = thickness * lesser(2.2F * magnitude(1 - aside * aside - down * down), 1);
      row[x].sum = row[x].sum + ink * share;
      row[x].depth += at.z * share;
    }
  }
}

void SmokePainter::lay_row(const Pen& pen, Int2 corner, int y) {
  constexpr float steps = 7;
  const auto [from, to] = spans_[y];
  for (int x = from; x < to; ++x) {
    const auto [sum, depth] = std::exchange(clouds_[static_cast<std::size_t>(y) * size_.x + x], {});
    const float each = 1 / (sum.w + 1e-6F);
    const auto channel = [&](float total) {
      return static_cast<std::uint8_t>(lesser(total * each, 255));
    };
    const float level = steps * sum.w / (0.55F + sum.w);
    Color color{channel(sum.x), channel(sum.y), channel(sum.z)};
    // The four pixels of a cell are dithered between two steps.
    for (int i = 0; i < 4; ++i) {
      constexpr std::array<float, 4> dither{0.3F, 0.6F, 0.75F, 0.45F};
      color.a = static_cast<std::uint8_t>(static_cast<int>(level + dither[i]) * 33);
      colors_[i / 2][2 * (x - from) + i % 2] = color;
      depths_[2 * (x - from) + i % 2] = depth * each;
    }
  }
  for (int half = 0; half < 2 && from < to; ++half)
    pen.row(corner + Int2{2 * from, 2 * y + half},
            std::span(colors_[half]).first(std::size_t{2} * (to - from)), depths_);
}

void SmokePainter::paint(PixelLayer& layer, const World& world, float fraction) {
  const auto* puffs = world.resource<Puffs>();
  if (puffs == nullptr || puffs->all.empty()) return;
  const ProfileZone zone("smoke.paint");
  const Pen pen = layer.pen();
  const PixelRect seen = pen.visible();
  const Int2 corner{seen.corner.x & ~1, seen.corner.y & ~1};
  size_ = {seen.size.x / 2 + 1, seen.size.y / 2 + 1};
  clouds_.resize(static_cast<std::size_t>(size_.x) * size_.y);
  spans_.assign(size_.y, {size_.x, 0});
  depths_.resize(std::size_t{2} * size_.x);
  for (std::vector<Color>& colors : colors_) colors.resize(depths_.size());
  const float earlier = (fraction - 1) * world.resource<Time>()->dt();
  for (const Puff& puff : puffs->all) {
    const Vec3 at = pen.locate(puff.at + puff.velocity * earlier);
    add(puff, to_vec3((at.xy() - to_vec2(corner)) / 2, at.z - puff.radius),
        greater(puff.radius * pen.projection().pixels_per_metre(at.z) / 2, 1));
  }
  for (int y = 0; y < size_.y; ++y) lay_row(pen, corner, y);
}

Painter smoke_painter() {
  return [smoke = SmokePainter()](Painting& painting) mutable {
    smoke.paint(painting.frame.pixels(), painting.current, painting.fraction);
  };
}

}  // namespace orrery
