#include <orrery/plugins/windows/paint.hpp>

#include <cmath>

#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/pixels/layer.hpp>
#include <orrery/plugins/weather/winds.hpp>
#include <orrery/plugins/windows/windows.hpp>

namespace orrery {
namespace {

constexpr Color glass_tint = rgb(0xb0dce8);
constexpr Color glass_edge = rgb(0xe8f8ff);

void paint_glass(const Pen& pen, const Convex& piece, FunctionRef<Vec3(Vec2)> place, float opacity,
                 std::size_t edge) {
  const std::size_t count = piece.corners.size();
  for (std::size_t i = 2; i < count; ++i)
    pen.triangle(place(piece.corners[0]), place(piece.corners[i - 1]), place(piece.corners[i]),
                 glass_tint.faded(opacity));
  if (count > 0)
    pen.line(place(piece.corners[edge % count]), place(piece.corners[(edge + 1) % count]),
             glass_edge.faded(0.65F));
}

void paint_crack(const Pen& pen, const PaneCrack& crack) {
  Random random{crack.seed};
  const int count = random.integer(6, 9);
  Vec3 last_bend;
  for (int i = 0; i < count; ++i) {
    float angle =
        (static_cast<float>(i) + random.between(0, 0.7F)) * tau / static_cast<float>(count);
    const float stretch = crack.reach * random.between(0.12F, 0.34F);
    Vec3 from = to_vec3(crack.at, 0.01F);
    for (int part = 0; part < 3; ++part) {
      const Vec3 to = from + to_vec3(direction(angle) * stretch);
      pen.line(from, to, glass_edge.faded(0.7F - 0.17F * static_cast<float>(part)));
      if (part == 0 && i > 0 && random.chance(0.5F))
        pen.line(last_bend, to, glass_edge.faded(0.35F));
      if (part == 0) last_bend = to;
      angle += random.between(-0.3F, 0.3F);
      from = to;
    }
  }
  pen.disc(to_vec3(crack.at, 0.02F), 0.07F, glass_edge.faded(0.9F));
}

/// Beads that run down by fits and starts, each with its wet track.
void paint_streaks(const Pen& pen, const Rect& sheet, float rain, double seconds) {
  for (int i = 0; i < static_cast<int>(clamp_number(sheet.size().x * 5 * rain, 0, 400)); ++i) {
    const double cycle = seconds / hash_random(i).between(2, 5) + i * 0.37;
    Random random = hash_random(i, static_cast<std::int64_t>(std::floor(cycle)));
    const auto age = static_cast<float>(cycle - std::floor(cycle));
    const Vec2 start = random.within(sheet);
    const float run = (age + 0.04F * orrery::sin(age * 25)) * 1.6F;
    const Vec3 bead{start.x, start.y - run, 0.01F};
    pen.line(bead + Vec3{0, lesser(run, 0.4F), 0}, bead, glass_edge.faded(0.2F * (1 - age * age)));
    pen.dot(bead, glass_edge.faded(0.5F));
  }
}

void paint_pane(const Pen& pen, const WindowPane& pane, const PaneDamage& damage, float rain,
                double seconds) {
  const Brush wood = Brush::shaded({toned(pane.frame, -1), pane.frame, toned(pane.frame, 1)});
  for (std::size_t i = 0; i < 2; ++i) {
    const Rect rect = pane.sheets()[i];
    const PaneDamage::Sheet& sheet = damage.sheets[i];
    if (!(rect.size().y > 0)) continue;
    for (const Rect& bar : {Rect{rect.min, {rect.min.x, rect.max.y}},
                            {{rect.max.x, rect.min.y}, rect.max},
                            {rect.min, {rect.max.x, rect.min.y}},
                            {{rect.min.x, rect.max.y}, rect.max}})
      pen.box({to_vec3(bar.min - Vec2{0.06F, 0.06F}, -0.04F),
               to_vec3(bar.max + Vec2{0.06F, 0.06F}, 0.06F)},
              wood);
    if (sheet.burst && !sheet.cracks.empty()) {
      for (const Convex& piece : burst_of(rect, sheet.cracks.back()).remains)
        paint_glass(pen, piece, [](Vec2 corner) { return to_vec3(corner); }, 0.28F, 3);
      continue;
    }
    const Int2 one = pixel_holding(pen.locate({rect.min.x, rect.max.y, 0}).xy());
    const Int2 other = pixel_holding(pen.locate({rect.max.x, rect.min.y, 0}).xy());
    const Pen within = pen.clipped({one, other - one});
    pen.quad(
        to_vec3(rect.min), {rect.max.x, rect.min.y, 0}, to_vec3(rect.max),
        {rect.min.x, rect.max.y, 0}, [](const Dab& dab) {
          const float glare = wrap(dab.point.x - 0.7F * dab.point.y, 2.7F);
          return glass_tint.faded(glare < 0.3F || (glare > 0.42F && glare < 0.5F) ? 0.2F : 0.09F);
        });
    for (const PaneCrack& crack : sheet.cracks) paint_crack(within, crack);
    paint_streaks(within, rect, rain, seconds);
  }
}

}  // namespace

void paint_windows(Painting& painting) {
  PixelLayer& layer = painting.frame.pixels();
  const World& world = painting.current;
  const Pen pen = layer.pen().glowing(0.45F);
  const float rain = WeatherAir(world).rain();
  world.query<const WindowPane, const Position, Optional<const PaneDamage>>().each(
      [&](const WindowPane& pane, const Position& at, const PaneDamage* damage) {
        const Vec3 half = to_vec3(pane.size / 2, 0.1F);
        if (layer.sees({at.xyz() - half, at.xyz() + half}))
          paint_pane(pen.moved(at.xyz()), pane, damage != nullptr ? *damage : PaneDamage{}, rain,
                     painting.seconds());
      });
  world.query<const PaneShard, const Position>().each([&](Entity entity, const PaneShard& shard,
                                                          const Position& at) {
    const Vec3 center = painting.position_of(entity, at);
    const float angle = painting.angle_of(entity);
    // It tumbles in depth too, and flashes as it faces the viewer.
    const float facing = orrery::cos(2 * angle);
    paint_glass(
        pen, shard.shape,
        [&](Vec2 corner) {
          const Vec2 own = rotated({corner.x, corner.y * (shard.lies ? 1 : facing)}, angle);
          return center + (shard.lies ? Vec3{own.x * 0.45F, 0.05F, own.y * 0.45F} : to_vec3(own));
        },
        shard.lies ? 0.3F : 0.2F + 0.3F * facing * facing, 1);
  });
}

}  // namespace orrery
