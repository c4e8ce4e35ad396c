// A rigid body from voxels.
#include <algorithm>

#include <orrery/plugins/voxels/detail/regions.hpp>

namespace orrery {
namespace {

/// The model as seen along Z, with its holes filled.
class Silhouette {
 public:
  explicit Silhouette(const VoxelModel& model)
      : flat_{{model.size[0], model.size[1], 1}, model.voxel, model.corner} {
    flat_.cells.resize(static_cast<std::size_t>(model.size[0]) * model.size[1]);
    for (std::size_t i = 0; i < model.cells.size(); ++i)
      flat_.cells[i % flat_.cells.size()] |= model.cells[i];
    const std::vector<bool> open = detail::open_air(flat_, 2);
    for (std::size_t i = 0; i < open.size(); ++i) flat_.cells[i] = open[i] ? 0 : 1;
  }

  [[nodiscard]] std::vector<Convex> outline() const {
    const Part whole = part_of({}, {flat_.size[0], flat_.size[1]});
    if (const std::optional<Convex> circle = circle_of(whole)) return {*circle};
    std::vector<Convex> pieces;
    cover(whole, 3, pieces);
    return pieces;
  }

 private:
  struct Part {
    Int2 low;
    Int2 high;
    std::vector<Vec2> ends;  ///< the corners at the ends of each row
    float area = 0;
    float waste = 0;  ///< the area of its hull beyond that
    Convex hull;
  };

  [[nodiscard]] Part part_of(Int2 low, Int2 high) const {
    Part part{low, high};
    for (int y = low.y; y < high.y; ++y) {
      Int2 span{high.x, low.x};
      for (int x = low.x; x < high.x; ++x) {
        if (flat_.at({x, y, 0}) == 0) continue;
        span = {std::min(span.x, x), x + 1};
        part.area += flat_.voxel * flat_.voxel;
      }
      if (span.x >= span.y) continue;
      for (const Int2 corner : {Int2{span.x, y}, {span.x, y + 1}, {span.y, y}, {span.y, y + 1}})
        part.ends.push_back(flat_.corner.xy() + to_vec2(corner) * flat_.voxel);
    }
    part.hull = Convex::around(part.ends);
    part.waste = greater(figures_of({&part.hull, 1}).area - part.area, 0);
    return part;
  }

  [[nodiscard]] std::optional<Convex> circle_of(const Part& part) const {
    if (part.ends.size() < 24) return std::nullopt;
    Rect box{part.ends[0], part.ends[0]};
    for (const Vec2 end : part.ends) box = box.joined({end, end});
    const float radius = box.size().x / 2;
    const bool is_round = magnitude(box.size().y - box.size().x) < flat_.voxel / 2 &&
                          part.area > 0.92F * pi * radius * radius &&
                          std::ranges::all_of(part.ends, [&](Vec2 end) {
                            return length(end - box.center()) < radius + 0.75F * flat_.voxel;
                          });
    return is_round ? std::optional(Convex::circle(radius, box.center())) : std::nullopt;
  }

  void cover(const Part& part, int splits, std::vector<Convex>& pieces) const {
    if (part.ends.empty()) return;
    if (splits == 0 || part.waste < 0.25F * part.area + 16 * flat_.voxel * flat_.voxel)
      return pieces.push_back(part.hull);
    std::optional<std::pair<Part, Part>> best;
    constexpr int tries = 6;
    for (int i = 1; i < tries; ++i) {
      const Int2 size = part.high - part.low;
      const Int2 cut = part.low + Int2{size.x * i / tries, size.y * i / tries};
      for (auto& halves : std::array{std::pair(part_of(part.low, {cut.x, part.high.y}),
                                               part_of({cut.x, part.low.y}, part.high)),
                                     std::pair(part_of(part.low, {part.high.x, cut.y}),
                                               part_of({part.low.x, cut.y}, part.high))}) {
        if (!best ||
            halves.first.waste + halves.second.waste < best->first.waste + best->second.waste)
          best = std::move(halves);
      }
    }
    if (!best) return;
    cover(best->first, splits - 1, pieces);
    cover(best->second, splits - 1, pieces);
  }

  VoxelModel flat_;
};

}  // namespace

RigidBody body_of(const VoxelModel& model, RigidBody like) {
  const double volume = double{model.voxel} * model.voxel * model.voxel;
  double mass = 0;
  std::array<double, 2> first{};
  double second = 0;
  double friction = 0;
  double bounce = 0;
  float half_depth = model.voxel / 2;
  for (std::size_t i = 0; i < model.cells.size(); ++i) {
    if (model.cells[i] == 0) continue;
    const Substance& substance = model.palette[model.cells[i] - 1].substance;
    const Vec3 at = model.center_of(model.place_of(i));
    const double own = volume * substance.density;
    mass += own;
    first = {first[0] + own * at.x, first[1] + own * at.y};
    second += own * (dot(at.xy(), at.xy()) + model.voxel * model.voxel / 6);
    friction += own * substance.friction;
    bounce += own * substance.bounce;
    half_depth = greater(half_depth, magnitude(at.z) + model.voxel / 2);
  }
  like.outline = Silhouette(model).outline();
  if (mass == 0) return like;
  const Vec2 balance{static_cast<float>(first[0] / mass), static_cast<float>(first[1] / mass)};
  like.balance = balance;
  like.mass = static_cast<float>(mass);
  like.gyration = greater(static_cast<float>(second / mass) - dot(balance, balance),
                          model.voxel * model.voxel / 6);
  like.friction = static_cast<float>(friction / mass);
  like.restitution = lesser(static_cast<float>(bounce / mass), 1);
  like.depth = 2 * half_depth;
  like.volume = static_cast<float>(
      volume * static_cast<double>(std::ranges::count(detail::open_air(model, 3), false)));
  return like;
}

}  // namespace orrery
