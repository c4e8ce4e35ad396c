#include <orrery/frame/detail/relief_patches.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/frame/detail/relief_maps.hpp>

namespace orrery {
namespace {

/// A level's range is at least this many of its patches, or the next but one could touch it.
constexpr float least_range = 6.5F;
constexpr int coarsest_level = 16;  ///< beyond which a float cannot count a patch's nodes
constexpr std::size_t most_patches = 1 << 13;

struct PatchChooser {
  void visit(Int2 index, int level) const {
    const Landscape& land = relief.land();
    const auto step = static_cast<float>(1 << level);
    const Vec2 first = to_vec2(index) * (step * detail::patch_side);
    const float side = step * detail::patch_side * land.spacing;
    const Rect area = Rect{{}, {side, side}}.moved(land.origin + first * land.spacing);
    const Vec2 span = heights_in(index, level);
    Bounds box{to_vec3(area.min, span.x), to_vec3(area.max, span.y)};
    if (outdoors.flat_camera > 0) box.min.z = box.max.z = 0;  // which sees all heights
    if (!view.seen.touches(box) || patches.size() == most_patches) return;

    const Vec3 center = outdoors.detail_center;
    const Vec2 gap = greater(greater(area.min - center.xy(), center.xy() - area.max), {});
    const bool in_perspective = outdoors.pixel_angle > 0;
    const float range =
        side * greater(least_range, 2 / (outdoors.pixel_angle * detail::patch_side * coarseness));
    const bool too_coarse = in_perspective
                                ? length(to_vec3(gap, center.z)) < range / 2
                                : step * land.spacing > outdoors.pixel_metres * coarseness;
    const bool hilly = outdoors.has_hills > 0;
    if (level == 0 || !too_coarse || !hilly)
      return patches.push_back({first, step, in_perspective && hilly ? 1 / range : 0});
    const Vec2 eye = outdoors.viewpoint.xy();
    const int nearest = (eye.x > area.center().x ? 1 : 0) + (eye.y > area.center().y ? 2 : 0);
    for (int i = 0; i < 4; ++i)
      visit({2 * index.x + (i ^ nearest) % 2, 2 * index.y + (i ^ nearest) / 2}, level - 1);
  }

  [[nodiscard]] Vec2 heights_in(Int2 index, int level) const {
    const auto& levels = relief.maps().spans;
    const std::int64_t nodes = std::int64_t{detail::patch_side} << level;
    const Int2 count = relief.land().count;
    const bool within = index.x >= 0 && index.y >= 0 && (index.x + 1) * nodes <= count.x &&
                        (index.y + 1) * nodes <= count.y;
    return within ? levels[level].heights[index.y * levels[level].count.x + index.x]
                  : levels.back().heights[0];
  }

  const Relief& relief;
  const MeshView& view;
  const shading::Outdoors& outdoors;
  float coarseness;
  std::vector<ReliefPatch>& patches;
};

}  // namespace

void detail::choose_patches(const Relief& relief, const Camera& camera, const MeshView& view,
                            const shading::Outdoors& outdoors, float coarseness,
                            std::vector<ReliefPatch>& patches) {
  const Landscape& land = relief.land();
  const Vec2 size = view.shading.size;
  const float widest =
      length(size) * (outdoors.pixel_metres + outdoors.pixel_angle * outdoors.farthest);
  const float reach = (camera.flat() ? widest : outdoors.farthest + widest) / land.spacing;
  int level = 0;
  while (level < coarsest_level && static_cast<float>(patch_side << level) < reach) ++level;
  const Vec2 place =
      (camera.center - land.origin) / (land.spacing * static_cast<float>(patch_side << level));
  const auto limit = static_cast<float>(1 << (24 - level));
  const Int2 middle{static_cast<int>(std::floor(clamp_number(place.x, -limit, limit))),
                    static_cast<int>(std::floor(clamp_number(place.y, -limit, limit)))};
  const PatchChooser chooser{relief, view, outdoors, clamp_number(coarseness, 2, 1000), patches};
  for (const int y : {0, -1, 1}) {
    for (const int x : {0, -1, 1}) chooser.visit(middle + Int2{x, y}, level);
  }
}

std::span<const std::uint16_t> patch_indices() {
  static constexpr auto all = [] {
    constexpr int row = detail::patch_side + 1;
    std::array<std::uint16_t, 6 * detail::patch_side * detail::patch_side> indices{};
    std::size_t next = 0;
    for (int y = 0; y < detail::patch_side; ++y) {
      for (int x = 0; x < detail::patch_side; ++x) {
        for (const int corner : {0, 1, row, row, 1, row + 1})
          indices[next++] = y * row + x + corner;
      }
    }
    return indices;
  }();
  return all;
}

}  // namespace orrery
