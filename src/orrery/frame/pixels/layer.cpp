#include <orrery/frame/pixels/layer.hpp>

#include <algorithm>

#include <orrery/core/result.hpp>
#include <orrery/frame/pixels/detail/laying.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>

namespace orrery {
namespace {

int halves_of(int low, int high) {
  return static_cast<int>((static_cast<unsigned>(low) & 0xffff) | static_cast<unsigned>(high)
                                                                      << 16);
}

/// Sets the quarter turns and the shears that make up an angle.
void turn_part(shading::PlacedPart& part, float angle) {
  if (!(magnitude(angle) <= pi / 4)) {
    const float quarters = wrap(std::isfinite(angle) ? angle / (pi / 2) + 0.5F : 0.5F, 4);
    const int whole = static_cast<int>(quarters);
    part.deeper |= whole & 3;
    angle = (quarters - static_cast<float>(whole) - 0.5F) * (pi / 2);
  }
  const float square = angle * angle;
  const float half_tangent = angle * (0.5F + square * (1.0F / 24 + square / 240));
  const float sine = angle * (1 - square * (1.0F / 6 - square / 120));
  part.shears = halves_of(static_cast<int>(half_tangent * 32768), static_cast<int>(sine * -32768));
}

}  // namespace

PixelLayer::PixelLayer() : plan_(std::make_unique<detail::PixelPlan>()) {}
PixelLayer::~PixelLayer() = default;

Camera PixelLayer::open(const PixelStyle& style, Camera camera, Int2 screen) {
  if (style.light_steps < 0 || !std::isfinite(style.bloom))
    stop("a PixelStyle needs `light_steps` of 0 or more, and a finite `bloom`.");
  style_ = style;
  projection_ = Projection::oblique(style.pixels_per_metre, style.slant);
  const int least = std::max(screen.x, screen.y) / (DepthRaster::longest_side - 1) + 1;
  const float asked = camera.pixels_per_metre(screen) / style.pixels_per_metre;
  // A little less than a half, for a zoom that is whole but for rounding.
  zoom_ = detail::nearest_pixels({asked - (style.shows_all ? 0.499F : 0)}).x;
  zoom_ = std::clamp(zoom_, least, 4096);
  const float scale = style.pixels_per_metre * static_cast<float>(zoom_);
  const auto rows = static_cast<float>(std::max(screen.y, 1));
  camera.height = rows / scale;

  Int2 start;  // the screen's top left, in its own pixels from the projection's origin
  if (camera.flat() && camera.rotation == 0) {
    const Vec2 middle = to_vec2(screen) / 2;
    start = detail::nearest_pixels(camera.center * Vec2{scale, -scale} - middle);
    camera.center = (to_vec2(start) + middle) / Vec2{scale, -scale};
  } else {
    projection_ = Projection::of(
        camera, Vec2{static_cast<float>(screen.x), rows} / static_cast<float>(zoom_));
  }
  plan_->screen = screen;
  plan_->slip = {(start.x % zoom_ + zoom_) % zoom_, (start.y % zoom_ + zoom_) % zoom_};
  const Int2 corner = start - plan_->slip;
  // The same size at any slip.
  raster_.reset({{corner.x / zoom_, corner.y / zoom_},
                 {(screen.x + 2 * zoom_ - 2) / zoom_, (screen.y + 2 * zoom_ - 2) / zoom_}});

  lighting = {.sun = {.strength = 0}, .sky = colors::white, .ground = colors::white};
  sky.reset();
  weather = {};
  roofs_.clear();
  plan_->draws.clear();
  plan_->parts.clear();
  plan_->given_lamps.clear();
  plan_->shimmers.clear();
  plan_->words.clear();
  return camera;
}

Pen PixelLayer::pen() { return {raster_, projection_}; }
Pen PixelLayer::sky_pen() { return pen().shifted(raster_.area().corner); }

void PixelLayer::draw(const PosedPainting& painting, const PixelPlacing& placing,
                      std::span<const PartPose> poses) {
  const Vec3 at = projection_.project(placing.position);
  if (painting.empty() || !(magnitude(at.z) <= Texel::sky_depth) || !detail::is_finite_point(at) ||
      projection_.spread_at(at.z) < Projection::least_spread)
    return;
  const std::vector<PosedPainting::Part>& parts = painting.contents()->parts;
  const Int2 size = raster_.area().size;
  const Int2 origin = detail::nearest_pixels(at.xy()) - raster_.area().corner;
  const int deeper = static_cast<int>(Texel::depth_bits(at.z) - Texel::depth_bits(0)) |
                     (placing.mirrored ? shading::part_mirrored : 0);
  const int handed = placing.mirrored ? -1 : 1;
  std::vector<shading::PlacedPart>& placed = plan_->parts;
  const std::size_t first = placed.size();
  plan_->angles.resize(parts.size());
  bool seen = false;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const PosedPainting::Part& part = parts[i];
    const PartPose pose = i < poses.size() ? poses[i] : PartPose{};
    shading::PlacedPart next{0, 0, deeper, Texel::paint_of(placing.tint)};
    Int2 joint = origin + Int2{placing.mirrored ? -1 - part.joint.x : part.joint.x, part.joint.y};
    float angle = pose.angle;
    if (part.parent != Easel::no_part) {
      const shading::PlacedPart& parent = placed[first + part.parent];
      joint = posed(parent, part.joint - parts[part.parent].joint);
      if (!pose.upright) angle += plan_->angles[part.parent];
      next.deeper |= parent.deeper & shading::part_hidden;
    }
    const auto within = [](int x, int shift) {
      return std::clamp(x + std::clamp(shift, -32767, 32767), -32767, 32767);
    };
    joint = {within(joint.x, handed * std::max(pose.shift.x, -32767)),
             within(joint.y, pose.shift.y)};
    next.place = halves_of(joint.x, joint.y);
    if (pose.hidden) next.deeper |= shading::part_hidden;
    plan_->angles[i] = angle;
    if (angle != 0) turn_part(next, angle);
    placed.push_back(next);
    seen = seen || (joint.x + part.reach >= 0 && joint.x - part.reach < size.x &&
                    joint.y + part.reach >= 0 && joint.y - part.reach < size.y);
  }
  if (!seen) return placed.resize(first);
  plan_->draws.push_back({painting.contents(), static_cast<std::uint32_t>(first), placing});
}

void PixelLayer::lamp(const Lamp& lamp, const LampBeam& beam) {
  if (!(beam.cone >= 0 && beam.cone < pi))
    stop("a LampBeam's `cone` is from 0 to under pi radians, not {}.", beam.cone);
  detail::PixelPlan::GivenLamp given{lamp, beam};
  if (const Image* pattern = beam.pattern; pattern != nullptr && !pattern->empty()) {
    if (std::max(pattern->width(), pattern->height()) > LampBeam::largest_pattern) {
      stop("a LampBeam's `pattern` has at most {} pixels a side, not {}x{}.",
           LampBeam::largest_pattern, pattern->width(), pattern->height());
    }
    given.pattern_at = static_cast<int>(plan_->words.size());
    given.pattern_size = pattern->size();
    for (const Color color : pattern->pixels())
      plan_->words.push_back(Texel::paint_of(color * Color{color.a, color.a, color.a}));
  }
  plan_->given_lamps.push_back(given);
}

void PixelLayer::roof(const PixelRoof& roof) {
  const Vec2 size = roof.area.size();
  if (size.x > 0 && size.y > 0 && roof.cover > 0 && std::isfinite(size.x + size.y + roof.height))
    roofs_.push_back(roof);
}

void PixelLayer::shimmer(const PixelShimmer& shimmer) {
  const Vec3 half = to_vec3(shimmer.size / 2);
  if (plan_->shimmers.size() < most_shimmers && half.x > 0 && half.y > 0 &&
      std::isfinite(shimmer.strength) && sees({shimmer.center - half, shimmer.center + half}))
    plan_->shimmers.push_back(shimmer);
}

bool PixelLayer::sees(const Bounds& box) const {
  if (!detail::is_finite_point(box.min + box.max)) return false;
  const auto [corner, size] = raster_.area();
  return detail::box_as_seen(projection_, box).overlaps({to_vec2(corner), to_vec2(corner + size)});
}

Vec2 PixelLayer::to_screen(Vec3 point) const {
  return (projection_.project(point).xy() - to_vec2(raster_.area().corner)) *
             static_cast<float>(zoom_) -
         to_vec2(plan_->slip);
}

std::optional<PixelHit> PixelLayer::pick(Vec2 screen_pixel) const {
  const Int2 on_screen = pixel_holding(screen_pixel);
  if (!holds({{}, plan_->screen}, on_screen)) return std::nullopt;
  const Int2 pixel{(on_screen.x + plan_->slip.x) / zoom_, (on_screen.y + plan_->slip.y) / zoom_};
  const auto point_at = [&](Int2 place, float depth) {
    return projection_.point_at(to_vec2(place) + Vec2{0.5F, 0.5F}, depth);
  };
  PixelHit hit{.texel = raster_.at(raster_.area().corner + pixel)};
  std::optional<Int2> at_rest;
  for (const detail::PosedDraw& draw : plan_->draws) {
    for (std::size_t i = 0; i < draw.painting->parts.size(); ++i) {
      const PosedPainting::Part& part = draw.painting->parts[i];
      const shading::PlacedPart placed = plan_->parts[draw.first_part + i];
      if ((placed.deeper & shading::part_hidden) != 0 ||
          shading::steps_between(posed(placed, {}), pixel) > part.reach)
        continue;
      detail::PixelPlan::each_pixel(
          std::span(draw.painting->specks).subspan(part.first, part.count), placed,
          [&](Int2 to, Texel texel, const PosedPainting::Speck& speck) {
            if (to != pixel ||
                std::pair(texel.place, texel.paint) >= std::pair(hit.texel.place, hit.texel.paint))
              return;
            hit = {.texel = texel, .mark = draw.placing.mark, .part = static_cast<int>(i)};
            const Int2 own = part.joint + Int2{speck.x, speck.y};
            at_rest = detail::nearest_pixels(projection_.project(draw.placing.position).xy()) +
                      Int2{draw.placing.mirrored ? -1 - own.x : own.x, own.y};
          });
    }
  }
  hit.depth = hit.texel.depth();
  if (hit.depth >= Texel::sky_depth) return std::nullopt;
  hit.point = point_at(raster_.area().corner + pixel, hit.depth);
  hit.at_rest = at_rest ? point_at(*at_rest, hit.depth) : hit.point;
  return hit;
}

void PixelLayer::finish(const Mat4& to_pixels, std::span<const Lamp> frame_lamps) {
  for (const Lamp& given : frame_lamps) lamp(given);
  const auto [corner, size] = raster_.area();
  const auto seen_at = [&](float depth) {
    const Vec3 point = projection_.point_at(to_vec2(corner) + to_vec2(size) / 2, depth);
    return to_pixels * Vec4{point.x, point.y, point.z, 1};
  };
  constexpr float apart = 64;
  const Vec4 near = seen_at(0);
  const Vec4 far = seen_at(apart);
  plan_->to_frame = {(far.z - near.z) / apart, near.z, (far.w - near.w) / apart, near.w};
  plan_->reflects = raster_.may_have_mirrors() || weather.wetness > 0 || !plan_->shimmers.empty() ||
                    std::ranges::any_of(plan_->draws, [](const detail::PosedDraw& draw) {
                      return draw.painting->mirrors;
                    });
  detail::plan_light(*this, style_, *plan_);
}

}  // namespace orrery
