#include <orrery/frame/sky.hpp>

#include <algorithm>

#include <orrery/frame/detail/shading/dialect.hpp>

namespace orrery {

StarField::StarField(std::span<const SkyStar> stars) {
  constexpr float widest = 0.008F;  // radians from its middle, as in sky.glsl
  struct Cube : shading::Dialect {
#include <orrery/frame/detail/shading/star_cells.glsl>
  };
  static_assert(side == 48, "star_cells.glsl repeats it");
  std::vector<std::pair<int, std::size_t>> listed;
  for (std::size_t i = 0; i < stars.size(); ++i) {
    const Vec3 way = normalized(stars[i].toward);
    if (!(length(way) > 0.5F)) continue;
    const Vec3 aside =
        normalized(cross(way, magnitude(way.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    for (int near = 0; near < 25; ++near) {
      const Vec2 off = to_vec2({near % 5 - 2, near / 5 - 2}) * (widest / 2);
      const std::pair entry(Cube().star_cell(way + aside * off.x + cross(way, aside) * off.y), i);
      if (listed.empty() || listed.back() != entry) listed.push_back(entry);
    }
  }
  std::ranges::sort(listed);
  listed.erase(std::ranges::unique(listed).begin(), listed.end());
  entries_.resize(6 * side * side);
  for (const auto& [cell, index] : listed) {
    if (entries_[cell].y++ == 0) entries_[cell].x = static_cast<float>(entries_.size());
    const Vec3 way = normalized(stars[index].toward);
    // A screen cannot show the true range, so a magnitude counts for less than it is.
    const float light = exp(-0.6F * clamp_number(stars[index].magnitude, -3, 12));
    entries_.push_back({way.x, way.y, way.z, light});
  }
}

}  // namespace orrery
