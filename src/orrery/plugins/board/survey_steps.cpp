// Survey: where a unit may go, a short step at a time.
#include <orrery/plugins/board/survey.hpp>

namespace orrery {
namespace {

/// Of a side. No step is longer, so none gets across a cell or far into one.
constexpr float longest_step = 0.25F;
constexpr int most_steps = 4096;

/// The shortest move that leaves a point `margin` outside a cell.
Vec2 way_out_of(const Grid& grid, Vec2 off, float margin) {
  const float half = grid.side / 2;
  if (!grid.is_hex()) {
    const Vec2 out = off - greater(lesser(off, Vec2{half, half}), Vec2{-half, -half});
    const float squared = dot(out, out);
    if (squared >= margin * margin) return {};
    if (squared > 0) return out * (margin / square_root(squared) - 1);
  }
  Vec2 nearest = grid.normals()[0];
  for (const Vec2 normal : grid.normals()) {
    if (dot(off, normal) > dot(off, nearest)) nearest = normal;
  }
  return nearest * greater(half + margin - dot(off, nearest), 0);
}

}  // namespace

float Survey::slowness(const Mobility& unit, float rise, float run) const {
  if (!has_rule_for(unit)) return 1;
  const float there = rule_->slowness({unit.medium, unit.style, rise, run});
  const float back = rule_->slowness({unit.medium, unit.style, 0 - rise, run});
  if (!(there < MobilityRule::forbidden && back < MobilityRule::forbidden))
    return MobilityRule::forbidden;
  return clamp(there, CellTraits::least_cost, CellTraits::most_cost);
}

float Survey::slowness_for(const Stance& stance, Vec2 way, const Mobility& unit) const {
  if (unit.flies() || stance.lift > 0) return 1;
  if (const SurveyedDeck* on = stance.deck ? deck(stance.deck) : nullptr) return on->deck.cost;
  const float cost = at(grid().cell_at(stance.place)).cost;
  if (!has_rule_for(unit)) return cost;
  const Vec2 half = normalized(way) * (grid().side / 2);
  const float factor =
      slowness(unit, height(stance.place + half) - height(stance.place - half), grid().side);
  return factor < MobilityRule::forbidden ? cost * factor : cost;
}

int Survey::span_of(const Mobility& unit) const {
  const float cells = 2 * unit.radius() / grid().side - 1e-4F;
  if (cells < 1) return 1;
  const float more = grid().is_hex() ? (cells - 1) / 1.7320508F + 1 : cells;
  return 1 + static_cast<int>(lesser(more, Mobility::most_cells_wide - 1));
}

float Survey::margin_of(const Mobility& unit) const {
  // The corners of hexagons leave a passage less room than its cells are wide.
  const auto span = static_cast<float>(span_of(unit));
  const float room = grid().is_hex() ? 0.24F + 0.7F * (span - 1) : 0.49F * span;
  return clamp(unit.radius(), grid().side / 100, room * grid().side);
}

float Survey::height_of(const Stance& stance, const Mobility& unit) const {
  const SurveyedDeck* on = stance.deck ? deck(stance.deck) : nullptr;
  const float land = height(stance.place);
  const float floor =
      on != nullptr ? greater(land, on->height_at(on->measure(stance.place).x)) : land;
  return floor + (unit.flies() ? unit.altitude : stance.lift);
}

bool Survey::is_in_the_open(Vec2 place, const Mobility& unit) const {
  const Int2 cell = grid().cell_at(place);
  return unit.width <= grid().side && grid().holds(cell) &&
         (memory_->media_around_[grid().number_of(cell)] >> static_cast<int>(unit.medium) & 1) != 0;
}

Vec2 Survey::pushed_out(Vec2 place, const Mobility& unit, bool of_walls_only) const {
  const float margin = margin_of(unit);
  const Int2 slack = grid().is_hex() ? Int2{1, 1} : Int2{};
  const Int2 low = grid().cell_at(place - Vec2{margin, margin}) - slack;
  const Int2 high = grid().cell_at(place + Vec2{margin, margin}) + slack;
  // The deepest first, so that the corners along a straight wall are not felt.
  for (int round = 0; round < 3; ++round) {
    Vec2 deepest;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const SurveyedCell& cell = at({x, y});
        if (cell.admits(unit) || (of_walls_only && !cell.solid && grid().holds({x, y}))) continue;
        const Vec2 out = way_out_of(grid(), place - grid().center_of({x, y}), margin);
        if (dot(out, out) > dot(deepest, deepest)) deepest = out;
      }
    }
    if (!(dot(deepest, deepest) > margin * margin * 1e-8F)) break;
    place += deepest;
  }
  return place;
}

bool Survey::step_on_deck(Stance& stance, Vec2 to, const Mobility& unit) const {
  const Vec2 way = to - stance.place;
  const float approach = unit.radius() + (span_of(unit) > 1 ? grid().side : 0);
  const auto is_on_ramp = [&](const SurveyedDeck& one, Vec2 at) {
    const float from_end = lesser(at.x, one.length - at.x);
    return from_end >= -approach && from_end <= one.ramp && magnitude(at.y) <= one.deck.width / 2;
  };
  const SurveyedDeck* on = stance.deck ? deck(stance.deck) : nullptr;
  const bool is_over_land = at(grid().cell_at(stance.place)).admits(unit);
  if (on != nullptr && stance.shuns(on->entity) && is_over_land &&
      is_on_ramp(*on, on->measure(stance.place)))
    on = nullptr;
  if (on == nullptr) {
    for (const SurveyedDeck& one : decks()) {
      if (stance.shuns(one.entity)) continue;
      const Vec2 at = one.measure(to);
      const float inwards = dot(way, one.along) * (at.x < one.length / 2 ? 1.0F : -1.0F);
      if (inwards > 0 && one.carries(unit) && is_on_ramp(one, at)) on = &one;
    }
  }
  stance.deck = {};
  if (on == nullptr || !unit.walks()) return false;
  const Vec2 at = on->measure(to);
  if (is_on_ramp(*on, at)) {
    stance.place = pushed_out(to, unit, true);
  } else if (at.x > on->ramp && at.x < on->length - on->ramp) {
    // One that came on at the very edge is eased in between the rails.
    const float rails = greater(greater(on->deck.width / 2 - unit.radius(), 0),
                                magnitude(on->measure(stance.place).y) - length(way));
    stance.place = to + perpendicular(on->along) * (clamp(at.y, -rails, rails) - at.y);
  } else if (is_over_land) {
    return false;
  } else if (Survey::at(grid().cell_at(to)).admits(unit)) {
    stance.place = to;
    return true;
  }
  stance.deck = on->entity;
  return true;
}

void Survey::step(Stance& stance, Vec2 to, const Mobility& unit) const {
  if ((stance.deck || !decks().empty()) && step_on_deck(stance, to, unit)) return;
  const Int2 from = grid().cell_at(stance.place);
  const bool in_the_air = stance.lift > 0 && !unit.flies();
  if (!at(from).admits(unit.medium) && !in_the_air) return;
  if (!is_in_the_open(to, unit)) {
    Vec2 out = pushed_out(to, unit, in_the_air) - to;
    // What has come to overlap a cell, by a jump or a change, eases out of it.
    if (const float most = length(to - stance.place) + grid().side / 16; length(out) > most)
      out *= most / length(out);
    to += out;
  }
  const auto may_enter = [&](Int2 cell) {
    if (cell == from) return true;
    if (in_the_air ? at(cell).solid || (!grid().holds(cell) && at(cell).media == 0)
                   : !at(cell).admits(unit))
      return false;
    if (!has_rule_for(unit) || !grid().holds(cell)) return true;
    const auto run = static_cast<float>(grid().steps_between(from, cell)) * grid().side;
    const float rise = at(cell).land - at(from).land;
    return (in_the_air && rise < stance.lift) ||
           slowness(unit, rise, run) < MobilityRule::forbidden;
  };
  if (const Int2 cell = grid().cell_at(to); !may_enter(cell)) {
    const Vec2 across = normalized(grid().center_of(cell) - grid().center_of(from));
    to = to - across * dot(to - stance.place, across);
    if (!may_enter(grid().cell_at(to))) return;
  }
  stance.place = to;
}

void Survey::move(Stance& stance, Vec2 to, const Mobility& unit) const {
  const Vec2 way = to - stance.place;
  const float longest = longest_step * grid().side;
  if (dot(way, way) <= longest * longest) return step(stance, to, unit);
  const int steps = 1 + static_cast<int>(clamp_number(length(way) / longest, 0, most_steps));
  const Vec2 stride = normalized(way) * lesser(length(way) / static_cast<float>(steps), longest);
  bool unhindered = steps <= most_steps;
  for (int i = 1; i <= steps; ++i) {
    const Vec2 next = unhindered && i == steps ? to : stance.place + stride;
    step(stance, next, unit);
    unhindered = unhindered && stance.place == next;
  }
}

void Survey::put(Stance& stance, Vec2 place, const Mobility& unit) const {
  stance.placed = true;
  stance.place = place;
  stance.deck = {};
  const Int2 cell = grid().cell_at(place);
  if (at(cell).admits(unit)) return;
  for (const SurveyedDeck& one : decks()) {
    if (!unit.walks() || !one.holds(place)) continue;
    stance.deck = one.entity;
    return;
  }
  if (grid().holds(cell) && !at(cell).solid && !unit.flies()) return;  // it is stranded
  const Int2 middle = grid().clamped(cell);
  for (int reach = 1; reach < 2 * std::max(grid().count.x, grid().count.y); reach *= 2) {
    const float metres = (static_cast<float>(reach) + 0.25F) * grid().side;
    std::optional<Vec2> nearest;
    grid().each_near(Rect::around(grid().center_of(middle), Vec2{metres, metres} * 2),
                     [&](Int2 near) {
                       const Vec2 center = grid().center_of(near);
                       if (at(near).admits(unit) &&
                           (!nearest || length(center - place) < length(*nearest - place)))
                         nearest = center;
                     });
    if (!nearest) continue;
    stance.place = *nearest;
    return;
  }
}

void Survey::follow(Stance& stance, Vec2 to, Vec2 travel, const Mobility& unit) const {
  if (!(dot(to, to) < 1e30F)) to = stance.place;
  const Vec2 way = to - stance.place;
  if (stance.placed && !stance.deck && decks().empty() && !has_rule_for(unit) &&
      dot(way, way) < grid().side * grid().side / 4 && is_in_the_open(to, unit)) [[likely]] {
    stance.place = to;
    return;
  }
  const Int2 last = grid().cell_at(stance.place);
  const bool is_walled_in =
      !stance.deck && !at(last).admits(unit.medium) && (at(last).solid || unit.flies());
  if (stance.deck && deck(stance.deck) == nullptr) put(stance, stance.place, unit);
  if (!stance.placed || is_walled_in || length(way) > 8 * length(travel) + grid().side) {
    put(stance, to, unit);
    to = stance.place;
  }
  move(stance, to, unit);
}

}  // namespace orrery
