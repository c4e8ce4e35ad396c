#include <orrery/plugins/smoke/paint.hpp>

#include <orrery/contracts/time.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/smoke/smoke.hpp>

namespace orrery {

void SmokePainter::paint(PixelLayer& layer, const World& world, float fraction) {
  const auto* puffs = world.resource<Puffs>();
  if (puffs == nullptr || puffs->all.empty()) return;
  const Zone zone("smoke.paint");
  const Pen pen = layer.pen();
  const auto [corner, size] = pen.visible();
  clouds_.resize(static_cast<std::size_t>(size.x) * size.y);
  spans_.assign(size.y, {size.x, 0});
  const float earlier = (fraction - 1) * world.resource<Time>()->dt();
  for (const Puff& puff : puffs->all) {
    const Vec3 at = pen.locate(puff.at + puff.velocity * earlier);
    const float radius = greater(puff.radius * pen.projection().per_metre(at.z), 1);
    const Vec2 center = at.xy() - to_vec2(corner);
    const float thickness = puff.thickness();
    const Vec3 color{static_cast<float>(puff.color.r), static_cast<float>(puff.color.g),
                     static_cast<float>(puff.color.b)};
    const int last = std::min(pixel_holding(center + Vec2{0, radius}).y, size.y - 1);
    for (int y = std::max(pixel_holding(center - Vec2{0, radius}).y, 0); y <= last; ++y) {
      const float down = (static_cast<float>(y) + 0.5F - center.y) / radius;
      const float across = square_root(greater(1 - down * down, 0)) * radius;
      const int from = std::max(pixel_holding(center - Vec2{across - 0.5F, 0}).x, 0);
      const int to = std::min(pixel_holding(center + Vec2{across + 0.5F, 0}).x, size.x);
      if (from >= to) continue;
      spans_[y] = {std::min(spans_[y].x, from), std::max(spans_[y].y, to)};
      // It is lit from above.
      const Vec3 lit = color * (0.92F - 0.16F * down) + Vec3{10, 10, 10} * (1 - down);
      const Vec4 ink{lit.x, lit.y, lit.z, 1};
      Cloud* row = &clouds_[static_cast<std::size_t>(y) * size.x];
      for (int x = from; x < to; ++x) {
        const float aside = (static_cast<float>(x) + 0.5F - center.x) / radius;
        const float share = thickness * clamp(2.2F * (1 - aside * aside - down * down), 0, 1);
        row[x].sum = row[x].sum + ink * share;
        row[x].depth += (at.z - puff.radius) * share;
      }
    }
  }
  constexpr float steps = 7;
  for (int y = 0; y < size.y; ++y) {
    for (int x = spans_[y].x; x < spans_[y].y; ++x) {
      const auto [sum, depth] =
          std::exchange(clouds_[static_cast<std::size_t>(y) * size.x + x], {});
      if (sum.w < 0.02F) continue;
      const Int2 pixel = corner + Int2{x, y};
      const int step =
          static_cast<int>(steps * sum.w / (0.55F + sum.w) + 0.25F + 0.5F * dither_at(pixel));
      const float each = 1 / sum.w;
      const auto channel = [&](float total) {
        return static_cast<std::uint8_t>(lesser(total * each, 255));
      };
      if (step > 0)
        pen.put(
            pixel, depth * each,
            {channel(sum.x), channel(sum.y), channel(sum.z), static_cast<std::uint8_t>(step * 33)});
    }
  }
}

void SmokePainter::operator()(Painting& painting) {
  paint(painting.frame.pixels(), painting.current, painting.fraction);
}

}  // namespace orrery
