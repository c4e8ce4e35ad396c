// Survey: the height of the land, and lines through it.
#include <orrery/plugins/board/detail/clip.hpp>
#include <orrery/plugins/board/survey.hpp>

namespace orrery {
namespace {

/// The fractions of a line, within a span, at which it is below a level.
std::optional<std::pair<float, float>> part_below(float level, float z, float climb,
                                                  const CellSpan& span) {
  const bool enters_below = z + climb * span.enters < level;
  const bool leaves_below = z + climb * span.leaves < level;
  if (!enters_below && !leaves_below) return std::nullopt;
  if (enters_below && leaves_below) return std::pair(span.enters, span.leaves);
  const float crossing = clamp_number((level - z) / climb, span.enters, span.leaves);
  return enters_below ? std::pair(span.enters, crossing) : std::pair(crossing, span.leaves);
}

/// Of a wall that the point is in.
Vec3 nearest_face(const Grid& grid, Int2 cell, float top, Vec3 point) {
  Vec3 nearest{0, 0, 1};
  float least = top - point.z;
  for (const Vec2 normal : grid.normals()) {
    if (const float depth = grid.side / 2 - dot(point.xy() - grid.center_of(cell), normal);
        depth < least) {
      least = depth;
      nearest = to_vec3(normal);
    }
  }
  return nearest;
}

/// Between its bends, a deck is flat.
std::optional<GroundHit> ray_on_deck(const SurveyedDeck& deck, Vec3 from, Vec3 to) {
  const float start = deck.measure(from.xy()).x;
  const float run = deck.measure(to.xy()).x - start;
  const float slope = lesser(2 * deck.ramp, deck.length / 2);
  std::array bends{0.0F, slope, deck.length - slope, deck.length, 0.0F};
  for (float& bend : bends) bend = run != 0 ? clamp_number((bend - start) / run, 0, 1) : 0;
  bends.back() = 1;
  std::ranges::sort(bends);
  const auto above = [&](float fraction) {
    return mix(from.z, to.z, fraction) - deck.height_at(start + run * fraction);
  };
  float first = 0;
  for (const float last : bends) {
    const float begun = std::exchange(first, last);
    const float before = above(begun);
    const float after = above(last);
    if ((before < 0) == (after < 0)) continue;
    const float fraction = mix(begun, last, before / (before - after));
    if (!deck.holds(mix(from.xy(), to.xy(), fraction))) continue;
    const float along = start + run * fraction;
    const float near = deck.ramp / 64;
    const float rise = (deck.height_at(along + near) - deck.height_at(along - near)) / (2 * near);
    return GroundHit{fraction,
                     normalized(to_vec3(deck.along * -rise, 1)) * (after < 0 ? 1.0F : -1.0F)};
  }
  return std::nullopt;
}

/// The part of a line from one seam to the next, brought within the Space.
struct Lap {
  Vec3 from;
  Vec3 to;
  float first = 0;  ///< fractions of the whole line
  float last = 1;
};

/// Until `visit` returns false.
void each_lap(const Space& space, Vec3 from, Vec3 to, FunctionRef<bool(const Lap&)> visit) {
  constexpr int most_laps = 64;
  const Vec3 way = to - from;
  Vec3 start = to_vec3(space.wrapped(from.xy()), from.z);
  float first = 0;
  for (int lap = 1; first < 1; ++lap) {
    float last = 1;
    Vec3 next = start;
    for (int axis = 0; axis < 2 && lap < most_laps; ++axis) {
      if (!space.wraps(axis) || way[axis] == 0) continue;
      const float edge = space.origin[axis] + (way[axis] > 0 ? space.size[axis] : 0);
      const float leaves = (edge - start[axis]) / way[axis];
      if (!(leaves < last)) continue;
      last = greater(leaves, first);
      next = start;
      next[axis] -= sign(way[axis]) * space.size[axis];
    }
    if (!visit({start + way * first, start + way * last, first, last})) return;
    start = next;
    first = last;
  }
}

}  // namespace

bool Survey::is_bare() const {
  return memory_->raised_ == 0 && memory_->obscured_ == 0 && decks().empty();
}

float Survey::height(Vec2 point) const {
  if (memory_->raised_ == 0) return 0;
  return land_at(memory_->wraps_ ? memory_->space_.wrapped(point) : point);
}

float Survey::land_at(Vec2 point) const {
  const Vec2 lattice = grid().to_lattice(point);
  const Int2 node{Grid::whole_below(lattice.x), Grid::whole_below(lattice.y)};
  const Vec2 part{clamp_number(lattice.x - to_vec2(node).x, 0, 1),
                  clamp_number(lattice.y - to_vec2(node).y, 0, 1)};
  const auto land = [&](int x, int y) {
    return at(grid().clamped(grid().from_lattice(node + Int2{x, y}))).land;
  };
  const bool upper = part.x + part.y > 1;
  const float corner = upper ? land(1, 1) : land(0, 0);
  const Vec2 from_corner = upper ? Vec2{1 - part.y, 1 - part.x} : part;
  return corner + (land(1, 0) - corner) * from_corner.x + (land(0, 1) - corner) * from_corner.y;
}

// Between two crossings of the lattice's lines, both the line and the land are straight.
std::optional<GroundHit> Survey::ray_on_land(Vec3 from, Vec3 to) const {
  if (memory_->raised_ == 0) return Ground::ray(from, to, {});
  const Vec3 way = to - from;
  const auto clearance = [&](float fraction) {
    const Vec3 point = from + way * fraction;
    return point.z - land_at(point.xy());
  };
  const auto part =
      detail::part_within(grid().bounds(), from.xy(), way.xy()).value_or(std::pair(1.0F, 1.0F));
  const Vec2 start = grid().to_lattice(from.xy());
  const Vec2 run = grid().to_lattice(to.xy()) - start;
  const std::array<float, 3> starts{start.x, start.y, start.x + start.y};
  const std::array<float, 3> runs{run.x, run.y, run.x + run.y};
  std::array<float, 3> lines{};
  for (std::size_t i = 0; i < 3; ++i) {
    lines[i] = static_cast<float>(Grid::whole_below(starts[i] + runs[i] * part.first) +
                                  (runs[i] > 0 ? 1 : 0));
  }

  float fraction = 0;
  float above = clearance(0);
  for (int left = 4 * (grid().count.x + grid().count.y) + 32; fraction < 1; --left) {
    float next = 1;
    if (fraction < part.first) {
      next = part.first;
    } else if (fraction < part.second && left > 0) {
      std::optional<std::size_t> crossed;
      for (std::size_t i = 0; i < 3; ++i) {
        const float at = runs[i] != 0 ? (lines[i] - starts[i]) / runs[i] : 1;
        if (at < next) {
          next = at;
          crossed = i;
        }
      }
      if (crossed) lines[*crossed] += sign(runs[*crossed]);
      if (!(next > fraction)) continue;
    }
    const float then = clearance(next);
    if (then < 0 && then < above) {
      const float hit = above > 0 ? mix(fraction, next, above / (above - then)) : fraction;
      const Vec2 point = from.xy() + way.xy() * hit;
      const float near = grid().side / 64;
      const auto slope = [&](Vec2 off) {
        return (land_at(point + off) - land_at(point - off)) / (2 * near);
      };
      return GroundHit{hit, normalized(Vec3{-slope({near, 0}), -slope({0, near}), 1})};
    }
    fraction = next;
    above = then;
  }
  return std::nullopt;
}

std::optional<GroundHit> Survey::ray_within(Vec3 from, Vec3 to, Overlooked things) const {
  std::optional<GroundHit> hit = ray_on_land(from, to);
  const auto offer = [&](const std::optional<GroundHit>& other) {
    if (other && (!hit || other->fraction < hit->fraction)) hit = other;
  };
  if (memory_->obscured_ > 0) {
    grid().walk(from.xy(), to.xy(), [&](const CellSpan& span) {
      if (!at(span.cell).solid) return true;
      const auto [cell, thing] = obstacle_at(span.cell, things);
      const auto inside = part_below(cell.land + cell.height, from.z, to.z - from.z, span);
      if (!cell.solid || !inside) return true;
      Vec3 normal = inside->first > span.enters ? Vec3{0, 0, 1} : to_vec3(span.normal);
      if (normal == Vec3{}) normal = nearest_face(grid(), span.cell, cell.land + cell.height, from);
      offer(GroundHit{inside->first, normal, thing});
      return false;
    });
  }
  for (const SurveyedDeck& one : decks()) offer(ray_on_deck(one, from, to));
  return hit;
}

std::optional<GroundHit> Survey::ray(Vec3 from, Vec3 to, Overlooked things) const {
  if (!memory_->wraps_) return ray_within(from, to, things);
  std::optional<GroundHit> hit;
  each_lap(memory_->space_, from, to, [&](const Lap& lap) {
    hit = ray_within(lap.from, lap.to, things);
    if (hit) hit->fraction = mix(lap.first, lap.last, hit->fraction);
    return !hit;
  });
  return hit;
}

Sightline Survey::look_within(Vec3 from, Vec3 to, Overlooked things, float clarity) const {
  Sightline line;
  if (memory_->raised_ > 0) {
    if (const auto hit = ray_on_land(from, to)) line = {hit->fraction, 0};
  }
  const float metres = length(to - from);
  const auto look_through = [&](const CellSpan& span) {
    if (at(span.cell).height == 0) return span.leaves < line.reach;
    const SurveyedCell cell = obstacle_at(span.cell, things).cell;
    const auto inside = part_below(cell.land + cell.height, from.z, to.z - from.z, span);
    if (!inside) return true;
    const float lost = cell.cover * (inside->second - inside->first) * metres;
    if (!cell.solid && lost < clarity) {
      clarity -= lost;
      return true;
    }
    const float end =
        cell.solid ? inside->first : mix(inside->first, inside->second, clarity / lost);
    line = {lesser(line.reach, end), 0};
    return false;
  };
  if (memory_->obscured_ > 0) grid().walk(from.xy(), to.xy(), look_through);
  line.clarity *= clarity;
  return line;
}

Sightline Survey::look(Vec3 from, Vec3 to, Overlooked things) const {
  if (!memory_->wraps_) return look_within(from, to, things, 1);
  Sightline line;
  each_lap(memory_->space_, from, to, [&](const Lap& lap) {
    line = look_within(lap.from, lap.to, things, line.clarity);
    if (line.clarity == 0) line.reach = mix(lap.first, lap.last, line.reach);
    return line.clarity > 0;
  });
  return line;
}

}  // namespace orrery
