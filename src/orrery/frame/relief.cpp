#include <orrery/frame/relief.hpp>

#include <algorithm>

#include <orrery/core/result.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/detail/environment.hpp>
#include <orrery/frame/detail/relief_maps.hpp>
#include <orrery/frame/detail/shading/lattice.hpp>

namespace orrery {
namespace {

/// Between texels of the smallest level that is no smaller, and round its edges.
Image resampled(const Image& image, int side) {
  const Mipmaps all = Mipmaps::of(image);
  const Image* from = all.levels.data();
  for (const Image& level : all.levels) {
    if (level.width() >= side && level.height() >= side) from = &level;
  }
  Image made({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec2 size = to_vec2(from->size());
      const Vec2 at = (to_vec2({x, y}) + Vec2{0.5F, 0.5F}) * size / static_cast<float>(side) +
                      size - Vec2{0.5F, 0.5F};
      const Int2 low{static_cast<int>(at.x), static_cast<int>(at.y)};
      const Vec2 share = at - to_vec2(low);
      const auto row = [&](int down) {
        const int line = (low.y + down) % from->height();
        return mix(from->at(low.x % from->width(), line),
                   from->at((low.x + 1) % from->width(), line), share.x);
      };
      made.at(x, y) = mix(row(0), row(1), share.y);
    }
  }
  return made;
}

void check_landscape(const Landscape& land) {
  const auto [width, height] = land.count;
  if (std::min(width, height) < 1 || std::max(width, height) > Landscape::most_nodes)
    stop("a Landscape cannot be {}x{}: each side has from 1 to {} nodes.", width, height,
         Landscape::most_nodes);
  if (std::ssize(land.heights) != width * height || land.kinds.size() != land.heights.size())
    stop("a Landscape of {}x{} has {} heights and {} kinds.", width, height, land.heights.size(),
         land.kinds.size());
  if (!(land.spacing > 0 && land.spacing < 1e9F && length(land.origin) < 1e12F))
    stop("a Landscape needs a spacing above 0 and a finite origin.");
  const auto is_unknown = [&](std::uint8_t kind) { return kind >= land.palette.size(); };
  if (std::ranges::any_of(land.kinds, is_unknown) ||
      std::ranges::any_of(land.ways, is_unknown, &GroundWay::kind))
    stop("a Landscape names a kind beyond the {} of its palette.", land.palette.size());
  const auto images = land.images ? std::ssize(land.images->layers()) : 0;
  if (std::ranges::max(land.palette, {}, &GroundKind::image).image >= images)
    stop("a GroundKind names an image beyond the {} of its Landscape.", images);
}

}  // namespace

float Weathering::snow_at(float height) const {
  const float place = clamp_number(7 * (height - lowest) / (highest - lowest), 0, 7);
  const int below = std::min(static_cast<int>(place), 6);
  return mix(snow[below], snow[below + 1], place - static_cast<float>(below));
}

GroundImages::GroundImages(std::span<const Image> images) {
  layers_.reserve(images.size());
  for (const Image& image : images) {
    if (image.empty()) stop("GroundImages was given an empty image.");
    layers_.push_back(
        Mipmaps::of(image.size() == Int2{side, side} ? image : resampled(image, side)));
  }
}

Relief::Relief(Landscape land) : land_(std::move(land)) {
  const ProfileZone zone("relief.make");
  if (land_.kinds.empty()) land_.kinds.resize(land_.heights.size());
  check_landscape(land_);
  for (float& height : land_.heights) height = clamp_number(height, -1e6F, 1e6F);
  maps_ = std::make_unique<const detail::ReliefMaps>(land_);
  const Vec2 span = maps_->spans.back().heights[0];
  const Vec2 corner = land_.origin - Vec2{0.5F, 0.5F} * land_.spacing;
  bounds_ = {to_vec3(corner, span.x),
             to_vec3(corner + to_vec2(land_.count) * land_.spacing, span.y)};
}

Relief::~Relief() = default;

float Relief::height(Vec2 point) const { return shading::Lattice(land_).land_height(point); }

std::optional<Vec3> Relief::hit(const Ray& ray, float reach) const {
  constexpr int most_steps = 1 << 15;
  shading::Lattice lattice(land_);
  const auto is_under = [&](float distance) {
    return ray.at(distance).z <= lattice.land_height(ray.at(distance).xy());
  };
  // Only the part of it between the lowest and the highest land is searched.
  const float slack = land_.spacing / 16;
  float first = 0;
  float last = reach;
  if (ray.direction.z != 0) {
    const float top = (bounds_.max.z + slack - ray.origin.z) / ray.direction.z;
    const float bottom = (bounds_.min.z - slack - ray.origin.z) / ray.direction.z;
    first = greater(lesser(top, bottom), 0);
    last = lesser(greater(top, bottom), reach);
  }
  if (!(first <= last)) return std::nullopt;
  const auto steps = static_cast<int>(
      clamp_number((last - first) * length(ray.direction.xy()) * 4 / land_.spacing, 1, most_steps));
  // An orthographic camera's ray may begin under far hills, whose backs are not drawn.
  bool was_under = is_under(first);
  float over = first;
  for (int step = 1; step <= steps; ++step) {
    float under = mix(first, last, static_cast<float>(step) / static_cast<float>(steps));
    const bool came_from_under = std::exchange(was_under, is_under(under));
    if (came_from_under || !was_under) {
      over = under;
      continue;
    }
    for (int halving = 0; halving < 24; ++halving) {
      const float middle = (over + under) / 2;
      (is_under(middle) ? under : over) = middle;
    }
    return ray.at(under);
  }
  return std::nullopt;
}

Image Relief::chart(int scale) const {
  const auto [width, height] = land_.count;
  scale = std::clamp(scale, 1, Image::longest_side / std::max(width, height));
  Image image({width * scale, height * scale});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const GroundKind& kind = land_.palette[land_.kinds[y * width + x]];
      const Color surface = maps_->surface.levels[0].at(x, y);
      const float light = kind.liquid ? 0 : static_cast<float>(surface.g - surface.r) / 160;
      image.rectangle({{x * scale, (height - 1 - y) * scale}, {scale, scale}},
                      mix(kind.color, light > 0 ? rgb(0xfff6d0) : rgb(0x0e1630),
                          lesser(magnitude(light), 0.7F)));
    }
  }
  const auto pixels = static_cast<float>(scale) / land_.spacing;
  for (const GroundWay& way : land_.ways) {
    for (std::size_t i = 1; i < way.line.size(); ++i) {
      const auto dots = static_cast<int>(
          clamp_number(2 * pixels * length(way.line[i] - way.line[i - 1]), 1, 1e4F));
      for (int dot = 0; dot < dots; ++dot) {
        const Vec2 at =
            mix(way.line[i - 1], way.line[i], static_cast<float>(dot) / static_cast<float>(dots));
        image.disc(Vec2{at.x - bounds_.min.x, bounds_.max.y - at.y} * pixels,
                   greater(way.width * pixels / 2, 0.7F), land_.palette[way.kind].color);
      }
    }
  }
  return image;
}

}  // namespace orrery
