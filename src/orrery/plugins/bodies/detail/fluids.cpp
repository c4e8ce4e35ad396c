#include <orrery/plugins/bodies/detail/fluids.hpp>

namespace orrery::detail::bodies {
namespace {

/// What lies under a sloping line. Points are from the centre of mass.
struct Submerged {
  [[nodiscard]] float below(Vec2 point) const { return level + slope * point.x - point.y; }

  /// A side of a polygon. What is above the line is taken along the line.
  void add_side(Vec2 from, Vec2 to) {
    whole += cross(from, to) / 2;
    // What is beyond a wall is taken along that wall.
    const auto within = [&](Vec2 point) { return Vec2{clamp(point.x, walls.x, walls.y), point.y}; };
    Vec2 last = from;
    for (const float x : {from.x < to.x ? walls.x : walls.y, from.x < to.x ? walls.y : walls.x}) {
      if ((from.x < x) == (to.x < x)) continue;
      const Vec2 crossing = mix(from, to, (x - from.x) / (to.x - from.x));
      add_within(within(std::exchange(last, crossing)), crossing);
    }
    add_within(within(last), within(to));
  }

  void add_within(Vec2 from, Vec2 to) {
    const float deep_from = below(from);
    const float deep_to = below(to);
    if (deep_from <= 0 && deep_to <= 0) return;
    if (deep_from <= 0 || deep_to <= 0) {
      const Vec2 crossing = mix(from, to, deep_from / (deep_from - deep_to));
      const float side = deep_from <= 0 ? -1 : 1;
      (deep_from <= 0 ? from : to) = crossing;
      width += side * crossing.x;
      width_second += side * crossing.x * crossing.x * crossing.x / 3;
    }
    // A fan from a point on the line, so that the line itself adds nothing.
    const Vec2 apex{0, level};
    const float part = cross(from - apex, to - apex) / 2;
    area += part;
    moment += (apex + from + to) * (part / 3);
  }

  void add_disc(Vec2 center, float radius) {
    const Vec2 down = normalized(Vec2{slope, -1});
    const bool is_within = center.x > walls.x && center.x < walls.y;
    const float deep = is_within ? clamp(below(center) * -down.y, -radius, radius) : -radius;
    const float half = square_root(radius * radius - deep * deep);
    const float part = radius * radius * atan2(half, -deep) + deep * half;
    whole += pi * radius * radius;
    area += part;
    moment += center * part + down * (2 * half * half * half / 3);
    width -= 2 * half;
    width_second -= 2 * half * center.x * center.x;
  }

  void add_piece(const Placed& piece, Vec2 center) {
    if (piece.count == 1) return add_disc(piece.corners[0].at - center, piece.radius);
    constexpr int steps = 24;
    static const std::array<Vec2, steps> round = [] {
      std::array<Vec2, steps> all;
      for (int i = 0; i < steps; ++i) all[i] = direction(tau * static_cast<float>(i) / steps);
      return all;
    }();
    const auto rim = [&](std::uint32_t i) {
      if (piece.radius == 0) return piece.corners[i % piece.count].at - center;
      const Vec2 way = round[i % steps];
      Vec2 best = piece.corners[0].at;
      for (const Corner& corner : piece.all())
        best = dot(corner.at - best, way) > 0 ? corner.at : best;
      return best - center + way * piece.radius;
    };
    Vec2 from = rim(0);
    for (std::uint32_t i = 1; i <= (piece.radius == 0 ? piece.count : steps); ++i) {
      const Vec2 to = rim(i);
      add_side(std::exchange(from, to), to);
    }
  }

  float level = 0;
  float slope = 0;
  Vec2 walls{-1e30F, 1e30F};  ///< along X
  float whole = 0;
  float area = 0;
  Vec2 moment;
  float width = 0;  ///< along the line
  float width_second = 0;
};

}  // namespace

float feel_liquid(Heap& heap, std::uint32_t slot, const Liquid& liquid, float dt) {
  Mover& mover = heap.movers[slot];
  const Figure& figure = heap.figures[slot];
  const Rect& box = heap.box(slot);
  const float side = box.size().x * 0.3F;
  const auto column_at = [&](float off) {
    const std::optional<LiquidColumn> column =
        liquid.at({mover.center.x + off, mover.center.y, mover.z});
    return column && column->depth > 0 ? column : std::nullopt;
  };
  const std::optional<LiquidColumn> left = column_at(-side);
  const std::optional<LiquidColumn> right = column_at(side);
  if (!left && !right) return 0;
  const LiquidColumn low = left.value_or(right.value_or(LiquidColumn{}));
  const LiquidColumn high = right && right->walls == low.walls ? *right : low;
  if (greater(low.level, high.level) <= box.min.y) return 0;

  Submerged under{(low.level + high.level) / 2 - mover.center.y,
                  clamp((high.level - low.level) / (2 * side), -0.5F, 0.5F)};
  if (low.walls)
    under.walls = Vec2{low.walls->min.x, low.walls->max.x} - Vec2{mover.center.x, mover.center.x};
  for (std::uint32_t i = 0; i < figure.pieces; ++i)
    under.add_piece(heap.piece(figure.first_piece + i), mover.center);
  if (!(under.area > 1e-4F * under.whole)) return 0;
  const float share = lesser(under.area / under.whole, 1);
  const float displaced = Liquid::density * figure.volume * share;
  const float afloat = displaced * figure.lightness;  // beside its own mass
  const Vec3 flow = (low.flow + high.flow) / 2;
  const float pull = -mover.acceleration.y;

  // All of it is taken implicitly, since a cork is a spring too stiff for a tick.
  const float spring = magnitude(pull) * displaced / under.area;
  const float size = square_root(figure.area);
  const Vec2 through = flow.xy() - mover.velocity;
  const float drag = afloat * figure.drag * (0.6F + 0.7F * length(through) / size);
  const float heave = spring * magnitude(under.width) * figure.lightness;
  const float heave_drag = drag + 0.3F * square_root(heave);
  const float push = afloat * pull;
  mover.acceleration.x =
      (mover.acceleration.x - push * under.slope + drag * through.x) / (1 + drag * dt);
  mover.acceleration.y = (push - pull + heave_drag * through.y - heave * dt * mover.velocity.y) /
                         (1 + heave_drag * dt + heave * dt * dt);
  const float roll = spring * magnitude(under.width_second) * figure.turning;
  const float roll_drag = 2 * drag + 0.3F * square_root(roll) + roll * dt;
  const float torque = displaced * pull * under.moment.x / under.area;
  mover.acceleration.angle =
      (torque * figure.turning - roll_drag * mover.spin) / (1 + roll_drag * dt);
  if (!mover.repose.asleep) mover.z_speed = mix(flow.z, mover.z_speed, 1 / (1 + drag * dt));
  if (low.walls) {
    const float room = greater(low.walls->size().y / 2 - figure.half_depth, 0);
    const float off = mover.z - low.walls->center().y;
    mover.z_speed =
        clamp(mover.z_speed, lesser((-room - off) / dt, 0), greater((room - off) / dt, 0));
  }
  mover.restless |=
      afloat > 0.85F || drag * length(through) > 0.3F * (1 - afloat) * magnitude(pull);
  return share;
}

void feel_air(Heap& heap, std::uint32_t slot, const Air& air, float dt) {
  constexpr float half_density = 0.6F;
  Mover& mover = heap.movers[slot];
  const Figure& figure = heap.figures[slot];
  const Vec2 through = air.wind(to_vec3(mover.center, mover.z)).xy() - mover.velocity;
  const Vec2 across = heap.box(slot).size();
  const float shown = (magnitude(through.x) * across.y + magnitude(through.y) * across.x) *
                      lesser(2 * figure.half_depth, 4 * (across.x + across.y));
  const float drag = half_density * figure.drag * shown * figure.lightness;
  const Vec2 pull{mover.acceleration.x, mover.acceleration.y};
  const Vec2 both = (pull + through * drag) / (1 + drag * dt);
  mover.restless |= drag * length(through) > 0.3F * length(pull);
  mover.acceleration = {both.x, both.y};
}

}  // namespace orrery::detail::bodies
