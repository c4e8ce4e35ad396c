#include <orrery/frame/detail/mover_shadows.hpp>

#include <algorithm>
#include <bit>

#include <orrery/frame/atlas.hpp>

namespace orrery::detail {
namespace {

// shading/shadows.glsl repeats these.
constexpr int mover_cells = 64;
constexpr int mask_side = 32;

/// The ground on which a light that lies along `way` may throw it.
Rect room_of_shadow(const MoverShadow& mover, Vec3 way, bool spreads) {
  const float slope = spreads ? 0 : lesser(way.z / greater(length(way.xy()), 1e-3F), 1.3F);
  const float longest = mover.size.y * 1.6F / greater(slope, 0.25F) + mover.size.x;
  const Vec2 foot = mover.foot.xy();
  const Vec2 tip = foot - normalized(way.xy()) * longest;
  const float margin =
      mover.size.x * (spreads ? 1 + longest / greater(length(way.xy()), 1e-3F) : 1);
  return Rect{lesser(foot, tip), greater(foot, tip)}.grown(Vec2{1, 1} * lesser(margin, longest));
}

}  // namespace

std::uint32_t MoverShadows::mask_of(Name image, const Atlas& atlas) {
  if (!image) return 0;
  const auto known = std::ranges::find(masks_, image, &std::pair<Name, std::uint32_t>::first);
  if (known != masks_.end()) return known->second;
  const auto first = static_cast<std::uint32_t>(words_.size());
  masks_.emplace_back(image, first);
  words_.resize(first + mask_side * mask_side / 4);
  const Atlas::Region& region = atlas.regions()[atlas.resolve(image)];
  const Image& sheet = atlas.sheets()[region.sheet].image;
  const auto [corner, size] = region.area;
  for (int texel = 0; texel < mask_side * mask_side; ++texel) {
    std::uint32_t sum = 0;
    for (int part = 0; part < 4; ++part) {
      const Int2 quarters{texel % mask_side * 4 + part % 2 * 2 + 1,
                          texel / mask_side * 4 + part / 2 * 2 + 1};
      sum += sheet
                 .at(corner.x + quarters.x * size.x / (4 * mask_side),
                     corner.y + quarters.y * size.y / (4 * mask_side))
                 .a;
    }
    words_[first + texel / 4] |= sum / 4 << texel % 4 * 8;
  }
  return first;
}

void MoverShadows::sort(std::span<const MoverShadow> movers, Vec2 focus, const MeshView& view,
                        const Atlas& atlas, shading::Outdoors& outdoors) {
  words_.clear();
  masks_.clear();
  listed_.clear();
  if (movers.empty()) return;
  const MeshShading& light = view.shading;
  const Rect covered = Rect::around(focus, Vec2{3, 3} * view.reach);
  outdoors.mover_origin = covered.min;
  outdoors.per_mover_cell = mover_cells / covered.size().x;
  words_.resize(mover_cells * mover_cells + 1);
  for (const MoverShadow& mover : movers) {
    if (!(mover.size.x > 0 && mover.size.y > 0 && length(mover.size) + length(mover.foot) < 1e12F))
      continue;
    Rect room{mover.foot.xy(), mover.foot.xy()};
    if (view.has_shadows()) room = room_of_shadow(mover, light.sun, false);
    for (const MeshShading::Point& lamp : std::span(light.lamps).first(light.shadowing_lamps)) {
      const Vec3 way = lamp.position - mover.foot;
      if (dot(way.xy(), way.xy()) * lamp.per_range_squared < 1)
        room = room.joined(room_of_shadow(mover, way, true));
    }
    if (room.min == room.max || !room.overlaps(covered)) continue;
    const std::uint32_t mask = mask_of(mover.image, atlas);
    const auto first = static_cast<std::uint32_t>(words_.size());
    for (const float number : {mover.foot.x, mover.foot.y, mover.foot.z,
                               mover.mirrored ? -mover.size.x : mover.size.x, mover.size.y})
      words_.push_back(std::bit_cast<std::uint32_t>(number));
    words_.push_back(mask);
    const auto cell = [&](Vec2 point, int axis) {
      return static_cast<int>(
          clamp_number((point - covered.min)[axis] * outdoors.per_mover_cell, 0, mover_cells - 1));
    };
    for (int y = cell(room.min, 1); y <= cell(room.max, 1); ++y) {
      for (int x = cell(room.min, 0); x <= cell(room.max, 0); ++x)
        listed_.emplace_back(y * mover_cells + x, first);
    }
  }
  outdoors.has_movers = listed_.empty() ? 0 : 1;
  for (const auto& [cell, mover] : listed_) ++words_[cell];
  auto end = static_cast<std::uint32_t>(words_.size());
  for (int cell = 0; cell <= mover_cells * mover_cells; ++cell) words_[cell] = end += words_[cell];
  words_.resize(end);
  for (const auto& [cell, mover] : listed_) words_[--words_[cell]] = mover;
}

}  // namespace orrery::detail
