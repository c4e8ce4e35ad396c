#include <orrery/plugins/level/detail/silhouettes.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/assets/tiled/detail/images.hpp>

namespace orrery::detail {
namespace {

/// Both ends of each covered row. They are rounded to sixteenths of the tile, which straightens
/// soft edges and makes neighbours meet.
std::vector<Vec2> row_ends(const Image& image, const tiled::ImagePart& part) {
  const auto sixteenths = [](int pixel, int side) {
    return std::floor(16.0F * static_cast<float>(pixel) / static_cast<float>(side - 1) + 0.5F) / 16;
  };
  std::vector<Vec2> ends;
  for (int y = 0; y < part.size.y; ++y) {
    int first = -1;
    int last = -1;
    for (int x = 0; x < part.size.x; ++x) {
      const Color color = image.at(part.corner.x + x, part.corner.y + y);
      if (color.a < 128) continue;
      if (first < 0) first = x;
      last = x;
    }
    if (first < 0) continue;
    for (const int x : {first, last}) {
      ends.push_back({sixteenths(x, part.size.x), 1 - sixteenths(y, part.size.y)});
    }
  }
  return ends;
}

std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  std::ranges::sort(points, [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t base = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= base + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

std::vector<Vec2> corners_of(const Rect& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

float area_of(const std::vector<Vec2>& polygon) {
  float twice = 0;
  for (std::size_t at = 0; at < polygon.size(); ++at) {
    twice += cross(polygon[at], polygon[(at + 1) % polygon.size()]);
  }
  return twice / 2;
}

std::vector<Vec2> outline_of(const Image& image, const tiled::ImagePart& part) {
  if (part.size.x < 2 || part.size.y < 2 || !image.contains({part.corner, part.size})) {
    return corners_of({{0, 0}, {1, 1}});
  }
  const std::vector<Vec2> ends = row_ends(image, part);
  if (ends.empty()) return {};
  Rect box{ends[0], ends[0]};
  for (const Vec2 end : ends) box = box.joined({end, end});
  // A line of pixels still needs some thickness.
  box.min = lesser(box.min, box.max - Vec2{0.0625F, 0.0625F});
  const std::vector<Vec2> hull = convex_hull(ends);
  const float area = area_of(hull);
  // Rounded corners would make a row of crates bumpy.
  return area == 0 || area > 0.92F * area_of(corners_of(box)) ? corners_of(box) : hull;
}

}  // namespace

Result<std::vector<Vec2>> Silhouettes::of(tiled::Gid gid, const TilePose& pose) {
  if (!outlines_.contains(gid.id())) {
    const tiled::Tileset* tileset = map_->tileset_of(gid);
    const auto part =
        tileset != nullptr ? tileset->image_of(gid.id() - tileset->first_gid) : std::nullopt;
    if (!part) return std::vector<Vec2>();
    if (!images_.contains(part->image)) {
      ORRERY_TRY_ASSIGN(images_[part->image], load_pixels(map_->images[part->image]));
    }
    outlines_[gid.id()] = outline_of(images_[part->image], *part);
  }
  std::vector<Vec2> outline = outlines_[gid.id()];
  const Vec2 scale = pose.size * Vec2{pose.flip_x ? -1.0F : 1.0F, pose.flip_y ? -1.0F : 1.0F};
  for (Vec2& point : outline) {
    point = pose.center + rotated((point - Vec2{0.5F, 0.5F}) * scale, pose.rotation);
  }
  return outline;
}

}  // namespace orrery::detail
